-- One row per game, player and army list that they may have played in it.
-- weight: 1 for a player's only list in that game, and 0.5 for each of two.
SELECT season, game_id, id AS player_id, list_id, 1 / count(*) OVER (PARTITION BY game_id, id) AS weight
FROM stage_game_lists
ORDER BY game_id, player_id, list_id
