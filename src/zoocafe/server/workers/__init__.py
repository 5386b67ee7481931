"""The threads and processes that do slow work."""
