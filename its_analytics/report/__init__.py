"""The static site and its Altair charts."""
