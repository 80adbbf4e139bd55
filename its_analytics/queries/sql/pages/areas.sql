SELECT DISTINCT area, area_name
FROM players SEMI JOIN (FROM standings WHERE season = $season) USING (player_id)
WHERE area NOTNULL
ORDER BY area
