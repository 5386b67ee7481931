"""Playing deals, playing them again with one thing changed, and measuring both."""
