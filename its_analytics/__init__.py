"""Unofficial standings, ratings and balance statistics for the Infinity Tournament System."""
