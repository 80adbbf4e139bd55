SELECT event_n, list(player_name ORDER BY player_name) AS players
FROM standings JOIN stage_events USING (event_id) JOIN stage_players ON id = player_id
WHERE NOT has_pin
GROUP BY event_n
