"""Write the site from the warehouse as it is."""

from its_analytics.cli import main

if __name__ == "__main__":
    main("publish_reports")
