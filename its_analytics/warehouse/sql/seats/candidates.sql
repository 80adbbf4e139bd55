-- The players of a list in order, with what decides whether each may have a seat.
SELECT
    player_id, p.player_name, place::BIGINT AS place, region, coalesce(r.country, p.country) AS country, p.area,
    (SELECT count(*) FROM standings s WHERE s.season = $season AND s.player_id = p.player_id) AS events,
    player_id IN (
        SELECT player_id FROM rulings WHERE ruling IN ('ban', 'decline') AND matched AND coalesce(season = $season, true)
    ) AS is_out
FROM (SELECT player_id::VARCHAR AS player_id, min(place) AS place FROM ($list) WHERE place IS NOT NULL GROUP BY ALL)
JOIN players p USING (player_id) LEFT JOIN (FROM rankings WHERE season = $season) r USING (player_id)
ORDER BY place, player_id
