"""Write a season's final lists and honours to data/closed, with the checksums of its inputs and rules."""

from its_analytics.cli import main

if __name__ == "__main__":
    main("close_season")
