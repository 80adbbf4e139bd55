-- Each faction by month or country. Months have a figure with skill allowed for.
SELECT t.*, unshrunk_win_rate, unshrunk_low, unshrunk_high
FROM faction_trends t LEFT JOIN monthly_strength m ON (m.season, m.faction, m.month) = (t.season, t.faction, t.part)
WHERE t.season = $season AND split = $split
ORDER BY part, entries DESC, t.faction
