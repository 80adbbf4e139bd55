-- Each faction by turn or by scenario. The strongest factions come first.
SELECT t.* FROM $table t LEFT JOIN faction_strength s USING (season, faction)
WHERE season = $season
ORDER BY s.adjusted_win_rate DESC NULLS LAST, faction, $order
