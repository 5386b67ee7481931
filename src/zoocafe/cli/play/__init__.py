"""A person's game at the terminal."""
