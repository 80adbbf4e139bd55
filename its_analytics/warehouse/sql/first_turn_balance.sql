-- One row per season with games. It shows how much the first turn helps over all scenarios together.
-- games: The number of games in which we know who had the first turn. Games with an unknown scenario count too.
-- adjusted_win_rate: The expected win rate of the player with the first turn, if skill and factions are equal, from 0 to 1. Null if there are too few games.
-- win_rate: The raw win rate of the player with the first turn, from 0 to 1. Null if games is 0.
-- win_rate_low: The lower end of the 95% interval of win_rate.
-- flagged: True if the interval from adjusted_low to adjusted_high does not include 50%.
-- chance: The probability that the first turn is an advantage. Null if adjusted_win_rate is null.
-- verdict: The verdict on the first turn, in words.
SELECT
    season, games, adjusted_win_rate, adjusted_low, adjusted_high, flagged, chance, verdict, verdict_code,
    win_rate, wilson(win_rate, games, -1) AS win_rate_low, wilson(win_rate, games, 1) AS win_rate_high
FROM stage_fit_first_turn_balance
LEFT JOIN (SELECT season, avg(score) AS win_rate FROM results WHERE went_first AND $played GROUP BY season) USING (season)
ORDER BY season
