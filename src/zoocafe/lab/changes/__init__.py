"""Changing the rules on the designer's behalf, and measuring what follows."""
