-- One row per season and main kind of objective. It combines the scenario_stats of all scenarios of that kind. Scenarios of unknown kind are left out.
-- scenarios: The number of scenarios that the row combines.
-- first_turn_win_rate: The raw win rate of the player with the first turn, from 0 to 1. Null if first_turn_games is 0.
WITH pooled AS (
    -- Totals are whole or half numbers; rounding them back makes the sums exact in any order.
    SELECT
        season, main_kind, count(*) AS scenarios, sum(games)::BIGINT AS games, sum(ties) / sum(games) AS tie_rate,
        sum(round(mean_margin * scored_games)) / sum(scored_games) AS mean_margin,
        sum(lopsided_games) / nullif(sum(scored_games), 0) AS lopsided_rate,
        sum(round(2 * favourite_win_rate * favourite_games)) / (2 * sum(favourite_games)) AS favourite_win_rate,
        sum(first_turn_games)::BIGINT AS first_turn_games,
        sum(round(2 * first_turn_win_rate * first_turn_games)) / (2 * sum(first_turn_games)) AS first_turn_win_rate,
        sum(favourite_games)::BIGINT AS favourite_games, sum(scored_games)::BIGINT AS scored_games
    FROM scenario_stats JOIN scenarios USING (season, scenario)
    WHERE main_kind IS NOT NULL
    GROUP BY ALL
)
SELECT
    * EXCLUDE (favourite_games, scored_games),
    wilson(first_turn_win_rate, first_turn_games, -1) AS first_turn_low, wilson(first_turn_win_rate, first_turn_games, 1) AS first_turn_high,
    favourite_games, scored_games, wilson(tie_rate, games, -1) AS tie_low, wilson(tie_rate, games, 1) AS tie_high,
    wilson(lopsided_rate, scored_games, -1) AS lopsided_low, wilson(lopsided_rate, scored_games, 1) AS lopsided_high,
    wilson(favourite_win_rate, favourite_games, -1) AS favourite_low, wilson(favourite_win_rate, favourite_games, 1) AS favourite_high
FROM pooled
ORDER BY season, main_kind
