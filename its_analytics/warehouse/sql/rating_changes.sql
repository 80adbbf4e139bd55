-- The ledger. It has one row per player and rated game, and one per place in a rated final table. In each row, change = k × weight × (score − expected).
-- step: A number that puts a player's rows in order within a season.
-- round: The round's number. Null for a place in a final table.
-- game_id: The game's number in the table games. Null for a place in a final table.
-- k: The K that applies, which is the most that one game can change a rating.
-- weight: The number of games that the row stands for: 1 for a game, and the event's number of rounds for a place in a final table.
-- rating_before: The player's rating before this result.
-- rated_at: The player's rating from which expected is worked out. It equals rating_before, unless the season's rating_update is event.
-- opponent_rated_at: The opponent's rating from which expected is worked out. Null for a place in a final table.
-- expected: The player's expected score: 1 / (1 + 10^((opponent_rated_at − rated_at) / rating_scale)). For a place in a final table, it is the mean against all other players.
-- score: The player's score: 1 for a win, 0.5 for a tie and 0 for a loss. For a place in a final table, it is the share of the other players who finished lower. A player on the same place counts half.
-- change: The rating points that the player gained. It is negative if the rating fell.
-- rating_after: The player's rating after this result.
-- opponent_id: The opponent's player_id. Null for a place in a final table.
SELECT
    season, step, event_id, event_name, date, round, game_id, player_id, player_name, opponent_id, k, weight,
    rating_before, rated_at, opponent_rated_at, expected, score, rating_after - rating_before AS change, rating_after
FROM stage_ledger
