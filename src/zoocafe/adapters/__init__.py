"""The games as other projects expect them. Each adapter needs the extra of its own name."""

from pathlib import Path

from zoocafe.text.messages import add_words

add_words(Path(__file__).with_name("words.toml"))
