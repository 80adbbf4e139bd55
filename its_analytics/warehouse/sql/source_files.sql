-- One row per file in data/raw.
-- sha256: The file's SHA-256 checksum. Null if the build did not open the file.
-- role: What the build used the file for: results, events, players, aliases, rulings, lists, units, ratings, season, settings, facts or query. It is "passed over" if the file was not used.
-- format: The file's format. For a text file, it is the encoding and the separator.
-- layout: How the results are arranged in the file's rows and columns.
-- rows: The number of rows that were read, not counting titles, headers and empty rows.
-- rows_loaded: The number of rows that were loaded. For each row that was read but not loaded, the table problems gives the reason.
-- note: Why the build did not use the file, or one of its sheets. Null if there is nothing to note.
SELECT file, sha256, role, format, layout, "rows", rows_loaded, note
FROM stage_source_files
ORDER BY file
