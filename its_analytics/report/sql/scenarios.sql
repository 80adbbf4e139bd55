-- Each scenario played; the rates are those of the first turn.
SELECT
    scenario AS label, games, ties, tie_rate, mean_op, mean_margin, lopsided_games, lopsided_rate, favourite_win_rate,
    s.first_turn_games, s.first_turn_win_rate AS raw, s.first_turn_low AS raw_low, s.first_turn_high AS raw_high,
    b.first_turn_win_rate AS value, b.first_turn_low AS low, b.first_turn_high AS high,
    abs(b.first_turn_win_rate - 0.5) AS effect,
    coalesce(flagged, false) AS flagged, coalesce(verdict, 'first turn not recorded') AS verdict
FROM scenario_stats s LEFT JOIN scenario_balance b USING (season, scenario)
WHERE season = $season
ORDER BY lower(scenario), scenario
