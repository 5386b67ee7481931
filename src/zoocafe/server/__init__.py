"""Tables, their storage, HTTP and WebSocket. The server knows no rules and no particular game."""

from pathlib import Path

from zoocafe.text.messages import add_words

add_words(Path(__file__).with_name("words.toml"))
