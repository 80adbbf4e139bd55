"""The stage `parse` turns text into numbers, dates and known words."""
