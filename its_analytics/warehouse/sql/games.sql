-- One row per game, forfeits included, byes not.
-- round_written: Whether the round was written in the raw file.
-- player_id_1: The first-named player.
-- player_id_2: The second-named player.
-- faction_1: The first player's faction.
-- faction_2: The second player's faction.
-- op_1: The first player's OP; null where only the winner is known.
-- op_2: The second player's OP.
-- vp_1: The first player's VP.
-- vp_2: The second player's VP.
-- tp_1: The first player's TP.
-- tp_2: The second player's TP.
-- first_turn: Who had the first turn: 1, 2, or null if unknown.
-- forfeit: Who gave up: 1, 2, 3 for both, or null if the game was played.
-- winner: Who won: 1, 2, or null for a tie and where both gave up.
-- cut: In a cut, the players left in it: 2 for the final, 4 for a semi-final, and so on; 3 for third place, and 1 for a replayed final.
SELECT
    game_id, season, event_id, date, round, round_written, scenario, tier,
    id_1 AS player_id_1, id_2 AS player_id_2, faction_1, faction_2, op_1, op_2, vp_1, vp_2, tp_1, tp_2,
    first_turn::INTEGER AS first_turn, forfeit::INTEGER AS forfeit, source_file, source_sheet, source_row,
    CASE score_1 WHEN 1 THEN 1 WHEN 0 THEN 2 END AS winner, has_ringer, cut
FROM stage_games
WHERE NOT is_bye
