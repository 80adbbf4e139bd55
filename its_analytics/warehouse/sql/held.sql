-- One row per game, or place in a final table, that waits. It is in no other table of results.
-- event_id: The id that its event has, or will have; null if the event is not known.
-- round: The round, if one is written.
-- player_1: The first player, as written.
-- player_2: The second player, as written; null for a place in a final table.
-- code: The problem that holds it, as in the table `problems`.
-- question: What `its review` asks. For an error, it is the message and the fix.
-- file: The raw file, below data/raw.
-- sheet: The sheet, in a workbook.
-- row: The row, as a spreadsheet numbers it.
SELECT season, event_name, date, round, player_1, player_2, code, question, file, sheet, "row", event_id
FROM stage_held
ORDER BY date, event_name, file, sheet, "row", round, player_1, player_2
