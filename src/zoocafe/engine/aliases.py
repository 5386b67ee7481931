"""Names for the plain ints that the rules pass around. A name in the plural is a bit set."""

Card = int
Cards = int
Seat = int
Seats = int
Pick = int  # One step of a move: a card or a symbol. See `picks.py`.
Symbols = int  # Counted from `FIRST_SYMBOL`.
Move = int  # A row of picks, which may be unfinished.
