SELECT event_n, rounds, kind, min_rounds
FROM minimums
WHERE fixed_length IS NULL AND rounds < min_rounds
