-- One row per season and scenario played: what the first turn is worth, once skill and factions are allowed for.
-- first_turn_win_rate: The expected score with the first turn, between equal players and factions; null with too few games.
-- first_turn_low: The lower end of its 95% interval.
-- first_turn_high: The upper end of its 95% interval.
SELECT season, scenario, games AS first_turn_games, first_turn_win_rate, first_turn_low, first_turn_high, flagged, verdict
FROM stage_fit_scenarios
ORDER BY season, scenario
