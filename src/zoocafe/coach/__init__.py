"""Hints and reviews, made from one seat's views. The coach knows no particular game."""

from pathlib import Path

from zoocafe.text.messages import add_words

add_words(Path(__file__).with_name("words.toml"))
