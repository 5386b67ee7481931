"""Playing many games, and measuring what happens."""

from zoocafe.text.messages import add_words

add_words(__file__)
