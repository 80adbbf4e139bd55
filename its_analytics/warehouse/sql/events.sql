-- One row per event with a result.
-- start_date: Its first day.
-- end_date: The day of its last game.
-- kind: tournament, league, mini or one_shot.
-- points: The army points, if given; the most, if they vary.
-- tier: low, mid or top; null where it varies by round.
-- extras: Its extras, separated by |.
-- k: Its K factor; null where it varies by round.
-- country: Where it was held.
-- region: The region where it was held. As a filter of statistics, `--region` means this one, and not the players'.
-- players: The number of players with a result or a bye. While it is under way, those who are only paired count too.
-- rounds: As stated, else the highest written round, else the most games and byes of any player.
-- rounds_played: The rounds in which a game has been played.
-- is_final: Whether it is over, and none of its games waits.
-- standings_only: Whether it is known only by its final table.
-- is_rated: False if it breaks a rule for which the season leaves events unrated.
-- simulated: Whether its results are simulated.
-- edition: The edition of the game on its first day, such as N5.
SELECT
    event_id, season, event_name, e.start_date, e.end_date, kind, points, tier,
    nullif(array_to_string(extras, '|'), '') AS extras, k, country, coalesce(region, other_region) AS region,
    players, rounds, rounds_played, games, is_final, standings_only,
    event_id NOT IN (SELECT event_id FROM audit WHERE unrates) AS is_rated, simulated,
    (SELECT arg_max(edition, n) FROM stage_editions d WHERE d.season = e.season AND d.start_date <= e.start_date) AS edition
FROM stage_events e JOIN stage_seasons USING (season) LEFT JOIN regions USING (season, country)
ORDER BY e.start_date, event_n
