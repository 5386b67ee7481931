"""What any game needs: card sets, randomness, the game protocol, options and records."""
