SELECT player_id, ruling, summary, reason FROM ruled
WHERE coalesce(season = $season, true) AND player_id IN (SELECT player_id FROM standings WHERE season = $season)
ORDER BY player_id, n
