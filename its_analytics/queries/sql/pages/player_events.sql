SELECT player_id, event_id, e.event_name, start_date, place, players, faction, e.is_final, is_rated, change
FROM standings JOIN events e USING (event_id)
LEFT JOIN ($event_changes) USING (event_id, player_id)
WHERE e.season = $season
ORDER BY player_id, start_date DESC, event_id
