"""Tables, their storage, HTTP and WebSocket. The server knows no rules and no particular game."""

from zoocafe.text.messages import add_words

add_words(__file__)
