-- One row per alias, earlier name or other spelling of a player. It is not part of the public tables.
-- name: The name, without case or accents. The names of anonymous players are left out.
SELECT name, player_id FROM stage_other_names SEMI JOIN players USING (player_id) ORDER BY ALL
