-- One row per season and scenario that was played, with raw results. For figures that are corrected for skill and factions, see scenario_balance.
-- lopsided_games: The number of games won by at least the season's lopsided_margin, usually 5 OP.
-- first_turn_win_rate: The raw win rate of the player with the first turn, from 0 to 1. Null if first_turn_games is 0. In scenario_balance, the column of this name is adjusted.
WITH counted AS (
    -- Each game stands twice in results, once for each side.
    SELECT
        season, scenario, count(*) // 2 AS games, count(*) FILTER (outcome = 'tie') // 2 AS ties,
        count(op) // 2 AS scored_games, avg(op) AS mean_op, avg(abs(op - opponent_op)) AS mean_margin,
        count(*) FILTER (abs(op - opponent_op) >= lopsided_margin) // 2 AS lopsided_games,
        count(*) FILTER (went_first) AS first_turn_games,
        avg(score) FILTER (went_first) AS first_turn_win_rate,
        count(favourite) AS favourite_games,
        avg(score) FILTER (favourite) AS favourite_win_rate
    FROM $results
    JOIN seasons USING (season)
    LEFT JOIN (
        SELECT game_id, player_id, true AS favourite FROM rating_changes WHERE rated_at > opponent_rated_at + 1e-9
    ) USING (game_id, player_id)
    WHERE scenario IS NOT NULL AND $played
    GROUP BY ALL
)
SELECT
    season, scenario, games, ties, ties / games AS tie_rate, mean_op, mean_margin,
    lopsided_games, lopsided_games / nullif(scored_games, 0) AS lopsided_rate, first_turn_games, first_turn_win_rate,
    wilson(first_turn_win_rate, first_turn_games, -1) AS first_turn_low,
    wilson(first_turn_win_rate, first_turn_games, 1) AS first_turn_high,
    favourite_games, favourite_win_rate, scored_games,
    wilson(tie_rate, games, -1) AS tie_low, wilson(tie_rate, games, 1) AS tie_high,
    wilson(lopsided_rate, scored_games, -1) AS lopsided_low, wilson(lopsided_rate, scored_games, 1) AS lopsided_high,
    wilson(favourite_win_rate, favourite_games, -1) AS favourite_low, wilson(favourite_win_rate, favourite_games, 1) AS favourite_high
FROM counted
ORDER BY season, scenario
