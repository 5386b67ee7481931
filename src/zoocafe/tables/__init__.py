"""Tables where people and bots play. Storage and threads come in through `ports`."""

from pathlib import Path

from zoocafe.text.messages import add_words

add_words(Path(__file__).with_name("words.toml"))
