"""Hints and reviews, made from one seat's views. The coach knows no particular game."""

from zoocafe.text.messages import add_words

add_words(__file__)
