"""Tables where people and bots play. Storage and threads come in through `ports`."""

from zoocafe.text.messages import add_words

add_words(__file__)
