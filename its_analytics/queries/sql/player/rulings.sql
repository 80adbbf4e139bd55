SELECT ruling, event_id, summary, reason FROM ruled
WHERE player_id = $player AND coalesce(season = $season, true)
ORDER BY n
