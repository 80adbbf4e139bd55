"""Raw files to one validated table of games. `pipeline.ingest` runs the steps in order."""
