-- Each scenario played, with the first turn's win rate raw and adjusted.
SELECT s.*, b.first_turn_win_rate AS adjusted_win_rate, b.first_turn_low AS adjusted_low, b.first_turn_high AS adjusted_high, flagged, verdict
FROM $raw s LEFT JOIN (FROM scenario_balance WHERE $adjusted) b USING (season, scenario) JOIN seasons USING (season)
WHERE ($season IS NULL OR season = $season) AND ($name IS NULL OR scenario = $name)
ORDER BY start_date, flagged DESC, s.games DESC, scenario
