-- One row per season and faction with enough games: the day on which its strength changed most. Go by flagged.
-- date: The first day after the change. It is often some weeks off.
-- difference: The win rate from that day on, less that before, with skill allowed for. The search makes it look larger than it is.
-- difference_low: The lower end of its interval, which allows for the search over all dates and factions.
-- difference_high: The upper end of that interval.
-- flagged: Whether that interval leaves out 0. Chance does so for some faction in at most 5% of seasons.
-- win_rate_before: The win rate before that day, with skill allowed for and not shrunk.
-- win_rate_after: The same from that day on.
-- games_before: Games before that day, without mirror games.
-- games_after: Games from that day on.
SELECT
    season, faction, date, difference, difference_low, difference_high, flagged, before AS win_rate_before,
    after AS win_rate_after, games_before, games - games_before AS games_after, verdict
FROM stage_fit_balance_shifts
ORDER BY season, faction
