-- One row per event with a result.
-- start_date: The event's first day.
-- end_date: The day of the event's last game.
-- kind: The kind of event: tournament, league, mini or one_shot.
-- points: The size of the armies, in army points. If it varies, this is the largest size. Null if none is given.
-- tier: The event's tier: low, mid or top. Null if it varies by round.
-- extras: The event's extras, separated by |. Null if it has none.
-- k: The event's K, which is the most that one game can change a rating. Null if it varies by round.
-- country: The two-letter code of the country where the event was held. Null if unknown.
-- region: The region where the event was held. In commands for statistics, `--region` filters on this column, and not on the players' regions.
-- players: The number of players with a result or a bye, not counting ringers. While the event is under way, players who are only paired count too.
-- rounds: The number of rounds that the raw files state. Otherwise it is the highest round that is written or, without written rounds, the most games and byes of any player.
-- rounds_played: The number of rounds in which a game has been played.
-- is_final: True if the event is over and none of its games waits.
-- standings_only: True if we have only the event's final table, and none of its games.
-- is_rated: True if the event counts for ratings. It is false if the event has a row in audit where unrates is true.
-- simulated: True if the event's results are simulated.
-- edition: The edition of Infinity on the event's first day, such as N5.
SELECT
    event_id, season, event_name, e.start_date, e.end_date, kind, points, tier,
    nullif(array_to_string(extras, '|'), '') AS extras, k, country, coalesce(region, other_region) AS region,
    players, rounds, rounds_played, games, is_final, standings_only,
    event_id NOT IN (SELECT event_id FROM audit WHERE unrates) AS is_rated, simulated,
    (SELECT arg_max(edition, n) FROM stage_editions d WHERE d.season = e.season AND d.start_date <= e.start_date) AS edition
FROM stage_events e JOIN stage_seasons USING (season) LEFT JOIN regions USING (season, country)
ORDER BY e.start_date, event_n
