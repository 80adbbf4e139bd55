"""Text to numbers, dates and words."""
