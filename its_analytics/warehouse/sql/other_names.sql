-- Aliases, earlier names and other spellings, as this build took them. It is not part of the public tables.
-- name: Without case or accents. None is an anonymous player's.
SELECT name, player_id FROM stage_other_names SEMI JOIN players USING (player_id) ORDER BY ALL
