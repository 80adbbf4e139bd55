"""Turns the raw files into checked frames. `pipeline.ingest` runs the stages, and is the place to start reading."""
