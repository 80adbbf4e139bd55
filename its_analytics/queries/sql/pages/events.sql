-- Those with results, those that are only paired, and those whose games all wait.
SELECT '' AS key, * EXCLUDE (entrants) REPLACE (coalesce(players, entrants) AS players) FROM (
    SELECT event_id, event_name, start_date, end_date, kind, country, players, rounds, is_final, is_rated, standings_only, winners
    FROM events LEFT JOIN (
        SELECT event_id, string_agg(player_name, ', ' ORDER BY player_id) AS winners
        FROM standings WHERE place = 1 AND is_final AND season = $season GROUP BY ALL
    ) USING (event_id)
    WHERE season = $season
    UNION ALL BY NAME
    SELECT event_id, event_name, min(date) AS start_date, max(date) AS end_date, rounds, false AS is_final, true AS is_rated
    FROM pairings ANTI JOIN events USING (event_id)
    WHERE season = $season
    GROUP BY ALL
    UNION ALL BY NAME
    SELECT event_id, event_name, date AS start_date, date AS end_date, false AS is_final, true AS is_rated
    FROM ($event_held) ANTI JOIN pairings USING (event_id)
) LEFT JOIN (SELECT event_id, count(*) AS entrants FROM ($entrants) GROUP BY ALL) USING (event_id)
LEFT JOIN (SELECT event_id, count(*) AS held_games FROM held GROUP BY ALL) USING (event_id)
ORDER BY start_date DESC, event_name, event_id
