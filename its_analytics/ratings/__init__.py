"""Elo, rating by placing, and forecasts: pure functions on arrays."""
