-- One row per warning, per error that makes games wait, and per row of a raw file that the build skipped.
-- severity: One of warning, error or note. A note is for a skipped row that holds no result, such as a row of totals.
-- code: A short name for the kind of problem.
-- value: The value that caused the problem. Null if the problem is not about one value.
-- message: What is wrong.
-- fix: How to correct the problem. Null if we have no advice.
-- left_out: True if the problem is the reason why a row was read but not loaded. Each such row has exactly one of these problems.
SELECT severity, code, file, sheet, "row", value, message, nullif(fix, '') AS fix, left_out
FROM stage_problems
WHERE severity <> 'note' OR left_out
ORDER BY ALL
