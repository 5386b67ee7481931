"""The games as other projects expect them. Each adapter needs the extra of its own name."""

from zoocafe.text.messages import add_words

add_words(__file__)
