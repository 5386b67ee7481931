"""Puzzles: positions from bots' games, where one seat has a move that is clearly best."""
