"""From measured deals to estimates, intervals and verdicts."""
