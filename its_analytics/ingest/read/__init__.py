"""Bytes to sheets of text: a module per format."""
