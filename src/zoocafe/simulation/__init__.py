"""Playing many games in compiled code: matches, the arena and batches."""
