-- One row per season with games: what the first turn is worth over all scenarios, once skill and factions are allowed for.
-- games: Games in which it is known who had the first turn, with or without a scenario.
-- adjusted_win_rate: The expected score with the first turn, between equal players and factions; null with too few games.
-- win_rate: The raw win rate of the player with the first turn.
-- win_rate_low: The lower end of its 95% Wilson interval.
SELECT
    season, games, adjusted_win_rate, adjusted_low, adjusted_high, flagged, chance, verdict, verdict_code,
    win_rate, wilson(win_rate, games, -1) AS win_rate_low, wilson(win_rate, games, 1) AS win_rate_high
FROM stage_fit_first_turn_balance
LEFT JOIN (SELECT season, avg(score) AS win_rate FROM results WHERE went_first AND $played GROUP BY season) USING (season)
ORDER BY season
