"""What each tool needs of Zoo Stock. A tool loads its own part when it is used."""
