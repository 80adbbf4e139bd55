SELECT '' AS key, event_id, event_name, start_date, kind, country, players, rounds, is_final, is_rated, standings_only, winners
FROM events LEFT JOIN (
    SELECT event_id, string_agg(player_name, ', ' ORDER BY player_id) AS winners FROM standings WHERE place = 1 GROUP BY ALL
) USING (event_id)
WHERE season = $season
ORDER BY start_date DESC, event_name, event_id
