-- The season's players who are banned. One who holds an honour was banned after the season was closed.
SELECT
    '' AS key, player_id, player_name, list(summary ORDER BY n) AS summaries,
    player_id IN (SELECT player_id FROM ($honours) WHERE season = $season AND player_id NOTNULL) AS has_honour
FROM ruled SEMI JOIN (FROM standings WHERE season = $season) USING (player_id)
WHERE ruling = 'ban' AND coalesce(season = $season, true)
GROUP BY player_id, player_name
ORDER BY player_name, player_id
