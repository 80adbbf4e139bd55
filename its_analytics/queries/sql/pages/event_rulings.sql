-- The rulings on each event, and the bans of its players.
SELECT event_id, ruling, player_id, player_name, summary, reason
FROM (
    FROM ruled WHERE is_theirs AND ruling <> 'ban' AND season = $season
    UNION ALL BY NAME
    SELECT r.* REPLACE (s.event_id AS event_id) FROM ruled r JOIN standings s USING (player_id)
    WHERE ruling = 'ban' AND s.season = $season AND coalesce(r.season = $season, true)
)
ORDER BY event_id, n
