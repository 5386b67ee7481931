"""What each tool needs of the Café. A tool loads its own part when it is used."""
