"""A game on paper: one self-contained page of HTML that prints as cards and a rules sheet."""

from pathlib import Path

from zoocafe.text.messages import add_words

add_words(Path(__file__).with_name("words.toml"))
