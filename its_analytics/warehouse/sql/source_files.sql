-- One row per file in data/raw.
-- file: Its path below data/raw.
-- sha256: Its checksum; null if it was not opened.
-- role: results, events, players, aliases, rulings, lists, units, ratings, season, settings, facts, query or passed over.
-- format: Its format, or its encoding and separator.
-- layout: How its rows hold the results.
-- rows: The rows read, without titles, headers and empty rows.
-- rows_loaded: Those that were loaded. Each of the others has a row in problems.
-- note: Why it, or a sheet of it, was passed over.
SELECT file, sha256, role, format, layout, "rows", rows_loaded, note
FROM stage_source_files
ORDER BY file
