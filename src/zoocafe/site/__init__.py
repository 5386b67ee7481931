"""The static site: the whole game in a browser, with no server."""
