SELECT event_n, format('It ends after round {}; a {} has at least {} rounds.', rounds, kind, min_rounds) AS detail
FROM minimums
WHERE fixed_length IS NULL AND rounds < min_rounds
