-- Each scenario in every season, the latest first, with the first turn's change from the season before that has a figure.
-- The two figures are independent, so the reaches of their intervals add as squares.
WITH figures AS (
    SELECT
        scenario, season, start_date, s.games, b.first_turn_games, b.first_turn_win_rate AS value, b.first_turn_low AS low,
        b.first_turn_high AS high
    FROM scenario_stats s JOIN scenario_balance b USING (season, scenario) JOIN seasons USING (season)
), paired AS (
    SELECT *, lag(if(value IS NULL, NULL, {'season': season, 'value': value, 'low': low, 'high': high}) IGNORE NULLS)
        OVER (PARTITION BY scenario ORDER BY start_date, season) AS was
    FROM figures
)
SELECT
    scenario, season, games, first_turn_games, value, low, high, was.season AS earlier, value - was.value AS change,
    change - sqrt((value - low) ** 2 + (was.high - was.value) ** 2) AS change_low,
    change + sqrt((high - value) ** 2 + (was.value - was.low) ** 2) AS change_high
FROM paired
ORDER BY scenario, start_date DESC, season
