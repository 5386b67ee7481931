"""What callers send and what they are told, declared once."""
