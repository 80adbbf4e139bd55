"""Raw files to validated frames. `pipeline.ingest` runs the stages; `other_tables.read_table` reads any other table."""
