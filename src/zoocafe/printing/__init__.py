"""A game on paper: one self-contained page of HTML that prints as cards and a rules sheet."""

from zoocafe.text.messages import add_words

add_words(__file__)
