SELECT event_n, format('{} rounds for {} players; the guideline is {}.', m.rounds, m.players, max(g.rounds)) AS detail
FROM minimums m JOIN stage_guidelines g USING (season, kind)
WHERE fixed_length IS NULL AND m.rounds >= min_rounds AND m.players >= g.players AND m.rounds < g.rounds
GROUP BY event_n, m.rounds, m.players
