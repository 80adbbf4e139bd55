-- One row per season and faction with enough games. It shows whether the faction's win rate changed during the season, after correcting for the players' skill.
-- date: The first day after the change. This estimate is often wrong by some weeks. Null unless flagged is true.
-- difference: win_rate_after minus win_rate_before: 0.05 means 5 points. It tends to overstate the change, because we pick the date with the clearest change. Null unless flagged is true.
-- difference_low: The lower end of the interval of difference. The interval is widened because we try every date for every faction. Null unless flagged is true.
-- difference_high: The upper end of the interval of difference. Null unless flagged is true.
-- flagged: True if the change is too large for chance to explain. If no faction really changes, at most 5% of seasons have a flagged row.
-- win_rate_before: The faction's win rate before date, corrected for skill but not pulled toward 50%. Null unless flagged is true.
-- win_rate_after: The faction's win rate from date on, corrected for skill but not pulled toward 50%. Null unless flagged is true.
-- games_before: The number of the faction's games before date. Null unless flagged is true.
-- games_after: The number of the faction's games from date on. Null unless flagged is true.
-- games: The number of the faction's games, not counting mirror games, byes, forfeits and games with a ringer.
-- verdict: The verdict on whether the faction's win rate changed, in words.
SELECT
    season, faction, date, difference, difference_low, difference_high, flagged, before AS win_rate_before,
    after AS win_rate_after, games_before, games - games_before AS games_after, verdict, verdict_code, games
FROM (SELECT season, faction, games, flagged, verdict, verdict_code FROM stage_fit_balance_shifts)
-- Some day always looks like a change. Whoever compared the games around it would find one.
LEFT JOIN (SELECT * EXCLUDE (games, flagged, verdict, verdict_code) FROM stage_fit_balance_shifts WHERE flagged) USING (season, faction)
ORDER BY season, faction
