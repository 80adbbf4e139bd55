SELECT column_name AS "column", data_type AS type, comment
FROM duckdb_columns()
WHERE database_name = 'its' AND schema_name = 'main' AND table_name = ?
