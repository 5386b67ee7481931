"""Playing many games, and measuring what happens."""
