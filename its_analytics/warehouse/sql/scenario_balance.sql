-- One row per season and scenario played: what the first turn is worth, once skill and factions are allowed for.
-- first_turn_win_rate: The expected score with the first turn, between equal players and factions; null with too few games.
-- first_turn_low: The lower end of its 95% interval.
-- first_turn_high: The upper end of its 95% interval.
SELECT season, scenario, games AS first_turn_games, first_turn_win_rate, first_turn_low, first_turn_high, flagged,
    CASE
        WHEN games = 0 THEN 'first turn not recorded'
        WHEN first_turn_win_rate IS NULL THEN 'too few games (' || format('{:,}', games) || ')'
        WHEN NOT flagged THEN 'no edge shown in ' || games_in_words(games)
            || CASE WHEN first_turn_low > 0.5 THEN ', though it leans first' WHEN first_turn_high < 0.5 THEN ', though it leans second' ELSE '' END
        WHEN first_turn_win_rate > 0.5 THEN
            'favours the first turn: ' || rate_in_words(first_turn_win_rate, first_turn_low, first_turn_high, games)
        ELSE 'favours the second turn: ' || rate_in_words(1 - first_turn_win_rate, 1 - first_turn_high, 1 - first_turn_low, games)
    END AS verdict
FROM stage_fit_scenarios
ORDER BY season, scenario
