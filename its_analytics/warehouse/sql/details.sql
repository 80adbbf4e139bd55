-- The extra columns that you asked to keep with `keep` in settings.toml. There is one row for each filled cell of a game.
-- player_id: The player whom the cell is about. Null if the cell is about the whole game.
-- name: The column's name, as `keep` gives it.
-- value: The content of the cell, as text.
SELECT game_id, player_id, name, value
FROM stage_details
ORDER BY game_id, player_id NULLS FIRST, name, value
