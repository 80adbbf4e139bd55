SELECT event_n, m.rounds, m.players, max(g.rounds) AS guideline
FROM minimums m JOIN stage_guidelines g USING (season, kind)
WHERE fixed_length IS NULL AND m.rounds >= min_rounds AND m.players >= g.players AND m.rounds < g.rounds
GROUP BY event_n, m.rounds, m.players
