"""Monte Carlo search over the deals that a seat can't tell apart. It knows no network."""
