"""Sheets to named columns of text: a module per layout."""
