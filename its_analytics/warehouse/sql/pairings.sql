-- One row per game that is paired but has no result yet, and per bye in the same round. The event and the players may not be in any other table yet.
-- rounds: The event's number of rounds, as in the table events.
-- table_number: The number of the table at which the game is played. Null for a bye, or if the raw file gives none.
-- player_name_1: The name of player 1.
-- player_id_2: The player_id of player 2. Null for a bye.
-- player_name_2: The name of player 2. Null for a bye.
SELECT
    season, event_id, event_name, date, round, rounds, table_number, scenario,
    id_1 AS player_id_1, name_1 AS player_name_1, faction_1, id_2 AS player_id_2, name_2 AS player_name_2, faction_2
FROM stage_pairings
ORDER BY event_id, round, id_2 IS NULL, table_number, name_1, id_1
