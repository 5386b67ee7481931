"""Learning by self-play, for any game. It needs the `train` extra; playing does not."""
