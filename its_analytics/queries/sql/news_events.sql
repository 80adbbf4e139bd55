-- The events that ended in a period, with their winners. An event that is not over has none.
SELECT
    event_name, end_date, players,
    (SELECT list(player_name ORDER BY player_name) FROM standings s WHERE s.event_id = e.event_id AND place = 1 AND is_final) AS winners
FROM events e
WHERE end_date BETWEEN $since AND $until
ORDER BY end_date, event_name, event_id
