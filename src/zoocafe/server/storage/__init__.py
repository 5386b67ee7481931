"""Tables on disk, in SQLite."""
