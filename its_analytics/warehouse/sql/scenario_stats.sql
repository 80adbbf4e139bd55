-- One row per season and scenario played. These are raw figures: scenario_balance allows for skill and factions.
-- lopsided_games: Games won by the season's lopsided margin or more.
-- first_turn_win_rate: The win rate of the player with the first turn, over first_turn_games.
-- first_turn_low: The lower end of its 95% Wilson interval.
-- first_turn_high: The upper end of its 95% Wilson interval.
-- favourite_games: Rated games between players of different ratings.
-- favourite_win_rate: The win rate in those of the player rated higher before the game.
-- scored_games: The games whose OP are known. Means, margins and the lopsided rate are of these.
WITH counted AS (
    -- Each game stands twice in results, once for each side.
    SELECT
        season, scenario, count(*) // 2 AS games, count(*) FILTER (outcome = 'tie') // 2 AS ties,
        count(op) // 2 AS scored_games, avg(op) AS mean_op, avg(abs(op - opponent_op)) AS mean_margin,
        count(*) FILTER (abs(op - opponent_op) >= lopsided_margin) // 2 AS lopsided_games,
        count(*) FILTER (went_first) AS first_turn_games,
        avg($score) FILTER (went_first) AS first_turn_win_rate,
        count(favourite) AS favourite_games,
        avg($score) FILTER (favourite) AS favourite_win_rate
    FROM results_where($filters)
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
    favourite_games, favourite_win_rate, scored_games
FROM counted
ORDER BY season, scenario
