-- One row per player and round, byes included.
-- game_id: The game; null for a bye.
-- country: The country given for the player in this row of the raw file, if any.
-- op: Objective Points; 0 for a bye, and null where only the winner is known.
-- opponent_op: The opponent's OP.
-- outcome: win, tie or loss. A bye is a win.
-- is_bye: Whether it is a bye.
-- is_forfeit: Whether either player gave up. It then counts in the standings only.
-- went_first: Whether the player had the first turn; null if unknown.
-- score: 1 for a win, 0.5 for a tie and 0 for a loss; null for a bye.
-- opponent_name: The opponent's current name; null for a bye.
-- rating_before: The player's rating before the game; null for a bye or a game that is not rated.
-- opponent_rating_before: The same for the opponent.
SELECT
    season, event_id, event_name, date, round, game_id, player_id, player_name, opponent_id, country,
    faction, opponent_faction, scenario, tier, op, opponent_op, vp, tp,
    CASE WHEN is_bye OR score = 1 THEN 'win' WHEN score = 0.5 THEN 'tie' ELSE 'loss' END AS outcome,
    is_bye, is_forfeit, first_turn = side AS went_first, has_ringer,
    if(is_bye, NULL, score)::DOUBLE AS score, opponent_name,
    NULL::DOUBLE AS rating_before, NULL::DOUBLE AS opponent_rating_before  -- ratings_of_results.sql fills these in
FROM stage_results
