"""Trained networks: their weights, their forward pass, and the evaluator that they make."""
