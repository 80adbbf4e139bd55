-- One row per filled cell of a game in the columns that `keep` names in settings.toml.
-- player_id: Whose it is; null where it is the game's.
-- name: The column, as `keep` names it.
-- value: The cell, as text.
SELECT game_id, player_id, name, value
FROM stage_details
ORDER BY game_id, player_id NULLS FIRST, name, value
