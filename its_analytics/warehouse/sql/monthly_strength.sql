-- One row per season, faction and month in which it played: its strength then, with skill allowed for.
-- month: The month in which the event began, as 2025-03.
-- games: Games played, without byes, forfeits and mirror games.
SELECT season, faction, period AS month, games, unshrunk_win_rate, unshrunk_low, unshrunk_high
FROM stage_fit_monthly_strength
ORDER BY season, faction, month
