"""Build the warehouse from the raw files, without the site."""

from its_analytics.cli import main

if __name__ == "__main__":
    main("ingest_results")
