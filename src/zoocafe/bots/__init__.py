"""Bots. They get a view and nothing else, and know no particular game."""
