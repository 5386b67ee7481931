"""The computer that zoocafe runs on: its cores, Ctrl-C, and the extras that are installed."""
