"""Elo, and rating by placing: pure functions on arrays."""
