-- Each faction, raw beside adjusted.
SELECT s.*, a.* EXCLUDE (season, faction, games)
FROM faction_stats s LEFT JOIN faction_strength a USING (season, faction)
WHERE season = $season
ORDER BY $order DESC NULLS LAST, win_rate DESC NULLS LAST, faction
