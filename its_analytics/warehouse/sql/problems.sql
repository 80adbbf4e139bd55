-- One row per warning, per error whose games wait, and per row that was passed over.
-- severity: warning or error; note for a row that holds no result, such as a totals row.
-- code: The same for all problems of a kind.
-- file: The file, below data/raw.
-- sheet: The sheet, in a workbook.
-- row: The row, as a spreadsheet numbers it.
-- value: The value concerned.
-- message: What is wrong.
-- fix: How to put it right.
-- left_out: Whether this accounts for a row that was read but not loaded. Each such row has exactly one.
SELECT severity, code, file, sheet, "row", value, message, nullif(fix, '') AS fix, left_out
FROM stage_problems
WHERE severity <> 'note' OR left_out
ORDER BY ALL
