-- One row per player and round, byes included.
-- game_id: The game; null for a bye.
-- country: The country given for the player in this row of the raw file, if any.
-- op: Objective Points; 0 for a bye, and null where only the winner is known.
-- opponent_op: The opponent's OP.
-- outcome: win, tie or loss. A bye is a win.
-- is_bye: Whether it is a bye.
-- is_forfeit: Whether either player gave up. It then counts in the standings only.
-- went_first: Whether the player had the first turn; null if unknown.
SELECT
    season, event_id, event_name, date, round, game_id, player_id, player_name, opponent_id, country,
    faction, opponent_faction, scenario, tier, op, opponent_op, vp, tp,
    CASE WHEN is_bye OR score = 1 THEN 'win' WHEN score = 0.5 THEN 'tie' ELSE 'loss' END AS outcome,
    is_bye, is_forfeit, first_turn = side AS went_first, has_ringer
FROM stage_results
