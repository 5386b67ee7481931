"""Messages in each language, and reading what people type and save."""
