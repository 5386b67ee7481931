"""Games and the coach's advice, as text for a terminal."""
