"""The DuckDB warehouse: its tables, and building, publishing, reading and exporting it."""
