-- For each side of a game with a known list: the share of its lists that have each unit.
SELECT game_id, if(player_id = player_id_1, 0, 1) AS side, unit, sum(weight) AS presence
FROM game_lists JOIN (SELECT DISTINCT list_id, unit FROM list_units) USING (list_id) JOIN games USING (game_id)
WHERE game_id IN (SELECT game_id FROM games WHERE $seasons)
GROUP BY ALL
ORDER BY ALL
