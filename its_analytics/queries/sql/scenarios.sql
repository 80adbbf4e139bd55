-- Each scenario played, with the first turn's win rate raw and adjusted.
SELECT
    s.*, b.first_turn_win_rate AS adjusted_win_rate, b.first_turn_low AS adjusted_low, b.first_turn_high AS adjusted_high,
    b.* EXCLUDE (season, scenario, first_turn_games, first_turn_win_rate, first_turn_low, first_turn_high)
FROM scenario_stats s LEFT JOIN scenario_balance b USING (season, scenario)
WHERE season = $season AND ($name IS NULL OR scenario = $name)
ORDER BY difference_flagged DESC, flagged DESC, s.games DESC, scenario
