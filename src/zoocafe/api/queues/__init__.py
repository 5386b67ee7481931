"""Sharing slow work fairly between callers."""
