"""Rebuild, say what changed, and write one season's world and regional rankings."""

from its_analytics.cli import main

if __name__ == "__main__":
    main("recompute_season")
