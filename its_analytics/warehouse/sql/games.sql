-- One row per game. Forfeits are included, but byes are not.
-- round_written: True if the raw file gives the round, and false if we worked it out.
-- player_id_2: The player_id of player 2, who is named second in the raw file.
-- op_1: The OP of player 1. Null if we know only who won.
-- op_2: The OP of player 2. Null if we know only who won.
-- vp_1: The VP of player 1. Null if the raw file gives none.
-- vp_2: The VP of player 2. Null if the raw file gives none.
-- tp_1: The TP of player 1.
-- tp_2: The TP of player 2.
-- first_turn: The player who had the first turn: 1 or 2. Null if unknown.
-- forfeit: The player who forfeited: 1 or 2, or 3 if both did. Null if the game was played.
-- winner: The player who won: 1 or 2. Null for a tie, or if both players forfeited.
-- cut: The stage of the cut, as the number of players left: 2 is the final and 4 a semi-final. The game for third place is 3, and a replayed final is 1. Null outside a cut.
SELECT
    game_id, season, event_id, date, round, round_written, scenario, tier,
    id_1 AS player_id_1, id_2 AS player_id_2, faction_1, faction_2, op_1, op_2, vp_1, vp_2, tp_1, tp_2,
    first_turn::INTEGER AS first_turn, forfeit::INTEGER AS forfeit, source_file, source_sheet, source_row,
    CASE score_1 WHEN 1 THEN 1 WHEN 0 THEN 2 END AS winner, has_ringer, cut
FROM stage_games
WHERE NOT is_bye
