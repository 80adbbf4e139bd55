"""Save a season's final rankings and honours in data/closed."""

from its_analytics.cli import main

if __name__ == "__main__":
    main("close_season")
