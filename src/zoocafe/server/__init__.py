"""The server: it gives the tables a database and threads, and carries `api` over HTTP."""

from zoocafe.text.messages import add_words

add_words(__file__)
