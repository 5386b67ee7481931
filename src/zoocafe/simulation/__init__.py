"""Playing many games in compiled code: one loop, under matches, the arena and batches."""
