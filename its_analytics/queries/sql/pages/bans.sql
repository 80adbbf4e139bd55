-- The season's players who are banned. One who holds an honour was banned after the season was closed.
SELECT '' AS key, player_id, player_name, player_id IN (SELECT player_id FROM ($honours) WHERE season = $season AND player_id NOTNULL) AS has_honour
FROM (SELECT DISTINCT season, player_id, player_name FROM standings WHERE season = $season) entrant
WHERE NOT $not_banned
ORDER BY player_name, player_id
