-- One row per game that waits, and per place in a final table that waits. These results are in no other table.
-- event_id: The id that the event has, or will have once its games count. Null if we cannot tell which event it is.
-- round: The round's number. Null if the raw file gives none.
-- player_1: The first player, as written in the raw file.
-- player_2: The second player, as written in the raw file. Null for a place in a final table.
-- code: The code of the problem that makes the game wait, as in the table problems.
-- question: The question that `its review` asks. If the game waits because of an error, it is the error's message and fix.
SELECT season, event_name, date, round, player_1, player_2, code, question, file, sheet, "row", event_id
FROM stage_held
ORDER BY date, event_name, file, sheet, "row", round, player_1, player_2
