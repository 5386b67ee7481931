"""The rules of the Café. `play.py` follows the rulebook."""
