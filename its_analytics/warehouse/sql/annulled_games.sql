-- One row per game that a ruling annuls on its own. It is not part of the public tables.
-- player_name_1: The player whom the ruling names.
-- player_name_2: Their opponent; null for a bye.
SELECT season, event_id, game_round AS round, game_date AS date, who AS player_name_1, against AS player_name_2
FROM stage_rulings
WHERE ruling = 'annul' AND game_date IS NOT NULL
ORDER BY n
