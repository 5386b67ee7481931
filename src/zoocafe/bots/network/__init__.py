"""Trained networks: their weights, their forward pass, and their policy."""
