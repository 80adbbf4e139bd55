-- The season's scenarios in every season that played them.
SELECT scenario, name || if(simulated, ' (simulated)', '') AS name, s.games, b.first_turn_win_rate AS value, lopsided_rate, tie_rate, verdict
FROM scenario_stats s LEFT JOIN scenario_balance b USING (season, scenario) JOIN seasons USING (season)
WHERE scenario IN (SELECT scenario FROM scenario_stats WHERE season = $season)
ORDER BY scenario, start_date DESC, season
