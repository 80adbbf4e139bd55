"""The rules of each season, and the reference tables of factions and scenarios."""
