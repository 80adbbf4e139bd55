"""Pairing a round: pure functions."""
