-- Each scenario in every season, the latest first. Each figure has its change from the last season that has that figure.
-- Two seasons' figures are independent, so the reaches of their intervals add as squares.
WITH spreads AS (
    SELECT season, scenario, 1.96 * stddev_samp(abs(op_1 - op_2)) / sqrt(count(op_1)) AS reach FROM $played_games GROUP BY ALL
), figures AS (
    SELECT scenario, season, start_date, unnest([
        {'figure': 'first_turn', 'games': b.first_turn_games, 'value': b.first_turn_win_rate, 'low': b.first_turn_low, 'high': b.first_turn_high},
        {'figure': 'ties', 'games': s.games, 'value': if(s.games < 10, NULL, tie_rate), 'low': tie_low, 'high': tie_high},
        {'figure': 'margin', 'games': scored_games, 'value': if(scored_games < 10, NULL, mean_margin), 'low': mean_margin - reach, 'high': mean_margin + reach}
    ], recursive := true)
    FROM scenario_stats s JOIN scenario_balance b USING (season, scenario) JOIN spreads USING (season, scenario) JOIN seasons USING (season)
), paired AS (
    SELECT *, lag(if(value IS NULL, NULL, {'season': season, 'value': value, 'low': low, 'high': high}) IGNORE NULLS)
        OVER (PARTITION BY scenario, figure ORDER BY start_date, season) AS was
    FROM figures
)
SELECT
    scenario, season, figure, games, value, low, high, was.season AS earlier, value - was.value AS change,
    change - sqrt((value - low) ** 2 + (was.high - was.value) ** 2) AS change_low,
    change + sqrt((high - value) ** 2 + (was.value - was.low) ** 2) AS change_high
FROM paired
ORDER BY scenario, start_date DESC, season, figure
