"""The expected score of a pairing, from earlier games: pure functions on arrays."""
