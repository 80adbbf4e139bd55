SELECT event_n, format('No PIN for {}.', string_agg(player_name, ', ' ORDER BY player_name)) AS detail
FROM standings JOIN stage_events USING (event_id) JOIN stage_players ON id = player_id
WHERE NOT has_pin
GROUP BY event_n
