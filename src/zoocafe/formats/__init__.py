"""The files that people keep: records and rules files."""
