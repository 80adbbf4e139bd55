"""A seeded circuit of made-up events, with known truth."""
