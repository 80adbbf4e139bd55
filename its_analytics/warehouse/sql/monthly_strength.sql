-- One row per season, faction and month in which the faction played, with that month's win rate corrected for the players' skill.
-- games: The number of the faction's games, not counting mirror games, byes, forfeits and games with a ringer.
SELECT season, faction, period AS month, games, unshrunk_win_rate, unshrunk_low, unshrunk_high
FROM stage_fit_monthly_strength
ORDER BY season, faction, month
