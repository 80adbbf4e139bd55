-- The honours that count: those of the closing, if the season's data has changed since.
FROM honours WHERE season NOT IN (SELECT season FROM closed_honours WHERE differs)
UNION ALL SELECT * EXCLUDE (differs) FROM closed_honours WHERE differs
