"""Searching a game's options for those that best meet some stated aims."""

from zoocafe.text.messages import add_words

add_words(__file__)
