"""Checking games against each other and the rules, and accounting for every row."""
