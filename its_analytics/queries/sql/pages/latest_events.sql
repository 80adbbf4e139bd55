-- The five latest events, each with those in first place.
SELECT event_id, e.event_name, start_date::VARCHAR AS day, e.is_final, players,
    list(player_name ORDER BY player_id) FILTER (place = 1 AND rounds_played > 0) AS winners
FROM events e JOIN standings USING (event_id)
WHERE e.season = $season
GROUP BY event_id, e.event_name, start_date, e.is_final, players
ORDER BY start_date DESC, event_id LIMIT 5
