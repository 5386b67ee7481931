"""The rules of Zoo Stock. `play.py` follows the rulebook."""
