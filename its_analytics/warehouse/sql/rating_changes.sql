-- The ledger: one row per player and rated game or placing. change = k × weight × (score − expected).
-- step: Orders a player's rows within a season.
-- round: The round; null for a placing.
-- game_id: The game; null for a placing.
-- k: The K factor.
-- weight: 1 for a game; the number of rounds for a placing.
-- rating_before: The player's rating before.
-- rated_at: The player's rating that the expectation uses. It is rating_before, unless the season updates by event.
-- opponent_rated_at: The opponent's rating that the expectation uses.
-- expected: 1 / (1 + 10^((opponent_rated_at − rated_at) / scale)); for a placing, its mean over the field.
-- score: 1, 0.5 or 0; for a placing, the share of the other players who finished below, level ones counting half.
-- change: The points won or lost.
-- rating_after: The player's rating after.
SELECT
    season, step, event_id, event_name, date, round, game_id, player_id, player_name, opponent_id, k, weight,
    rating_before, rated_at, opponent_rated_at, expected, score, rating_after - rating_before AS change, rating_after
FROM stage_ledger
