-- One row per game, player and army list that the player may have used in that game.
-- weight: How much the list counts in the game: 1 if it is the player's only list, and 0.5 if it is one of two.
SELECT season, game_id, id AS player_id, list_id, 1 / count(*) OVER (PARTITION BY game_id, id) AS weight
FROM stage_game_lists
ORDER BY game_id, player_id, list_id
