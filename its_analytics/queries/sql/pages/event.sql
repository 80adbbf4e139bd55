SELECT * EXCLUDE (season) FROM events WHERE season = $season ORDER BY event_id
