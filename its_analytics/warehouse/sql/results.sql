-- One row per player and game or bye. Each game therefore has two rows, one for each player.
-- game_id: The game's number in the table games. Null for a bye.
-- country: The player's two-letter country code in this row of the raw file. Null if none is given.
-- op: The player's OP. It is 0 for a bye, and null if we know only who won.
-- opponent_op: The opponent's OP. Null for a bye, or if we know only who won.
-- outcome: The result for the player: win, tie or loss. A bye counts as a win.
-- is_bye: True if the row is a bye.
-- is_forfeit: True if either player forfeited. The game then counts only in the standings.
-- went_first: True if the player had the first turn. Null if unknown.
-- score: The result as a number: 1 for a win, 0.5 for a tie and 0 for a loss. Null for a bye.
-- rating_before: The player's rating before the game. Null for a bye, or if the game is not rated.
-- opponent_rating_before: The opponent's rating before the game. Null for a bye, or if the game is not rated.
SELECT
    season, event_id, event_name, date, round, game_id, player_id, player_name, opponent_id, country,
    faction, opponent_faction, scenario, tier, op, opponent_op, vp, tp,
    CASE WHEN is_bye OR score = 1 THEN 'win' WHEN score = 0.5 THEN 'tie' ELSE 'loss' END AS outcome,
    is_bye, is_forfeit, first_turn = side AS went_first, has_ringer,
    if(is_bye, NULL, score)::DOUBLE AS score, opponent_name,
    NULL::DOUBLE AS rating_before, NULL::DOUBLE AS opponent_rating_before  -- ratings_of_results.sql fills these in
FROM stage_results
