SELECT * EXCLUDE (season), (SELECT count(*) FROM held h WHERE h.event_id = e.event_id) AS held_games
FROM events e WHERE season = $season ORDER BY event_id
