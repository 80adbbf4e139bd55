-- One row per game that is paired but has no result yet, and per bye of such a round. Its event and players may be in no other table.
-- rounds: The event's number of rounds, as in events.
-- table_number: Its table, where the sheet gives one.
-- player_id_1: The first-named player.
-- player_name_1: Their name.
-- faction_1: Their faction.
-- player_id_2: The second-named player; null for a bye.
-- player_name_2: Their name.
-- faction_2: Their faction.
SELECT
    season, event_id, event_name, date, round, rounds, table_number, scenario,
    id_1 AS player_id_1, name_1 AS player_name_1, faction_1, id_2 AS player_id_2, name_2 AS player_name_2, faction_2
FROM stage_pairings
ORDER BY event_id, round, id_2 IS NULL, table_number, name_1, id_1
