-- One row per season and faction with enough games: whether its strength changed. Unless that is flagged, the date and the figures are null.
-- date: The first day after the change. It is often some weeks off.
-- difference: The win rate from that day on, less that before, with skill allowed for. The search makes it look larger than it is.
-- difference_low: The lower end of its interval, which allows for the search over all dates and factions.
-- difference_high: The upper end of that interval.
-- flagged: Whether that interval leaves out 0. Chance does so for some faction in at most 5% of seasons.
-- win_rate_before: The win rate before that day, with skill allowed for and not shrunk.
-- win_rate_after: The same from that day on.
-- games_before: Games before that day, without mirror games.
-- games_after: Games from that day on.
-- games: Games played, without byes, forfeits and mirror games.
SELECT
    season, faction, date, difference, difference_low, difference_high, flagged, before AS win_rate_before,
    after AS win_rate_after, games_before, games - games_before AS games_after, verdict, verdict_code, games
FROM (SELECT season, faction, games, flagged, verdict, verdict_code FROM stage_fit_balance_shifts)
-- Some day always looks like a change. Whoever compared the games around it would find one.
LEFT JOIN (SELECT * EXCLUDE (games, flagged, verdict, verdict_code) FROM stage_fit_balance_shifts WHERE flagged) USING (season, faction)
ORDER BY season, faction
