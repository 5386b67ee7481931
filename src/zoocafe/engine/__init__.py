"""What any game needs: its definition, state, moves, events and options; `Game` and `View`."""
