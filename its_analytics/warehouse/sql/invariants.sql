-- The name of each invariant that a newly built warehouse breaks. Declared keys would make the load 7 times slower.
SELECT name FROM (VALUES
    ('each event has one id', (SELECT count(*) = count(DISTINCT event_id) FROM events)),
    ('each player has one id', (SELECT count(*) = count(DISTINCT player_id) FROM players)),
    ('each game has one id', (SELECT count(*) = count(DISTINCT game_id) FROM games)),
    ('a player has one place in an event', NOT EXISTS (SELECT 1 FROM standings GROUP BY event_id, player_id HAVING count(*) > 1)),
    ('a player has one rank in a season', NOT EXISTS (SELECT 1 FROM rankings GROUP BY season, player_id HAVING count(*) > 1)),
    ('events have seasons', NOT EXISTS (FROM events ANTI JOIN seasons USING (season))),
    ('games have events', NOT EXISTS (FROM games ANTI JOIN events USING (event_id))),
    ('games have files', NOT EXISTS (FROM games ANTI JOIN source_files ON file = source_file)),
    ('results have players', NOT EXISTS (FROM results ANTI JOIN players USING (player_id))),
    ('each game has two results', (SELECT count(game_id) FROM results) = 2 * (SELECT count(*) FROM games)),
    ('standings hold every result',
        (SELECT coalesce(sum(tp), 0) FROM results ANTI JOIN (FROM rulings WHERE ruling = 'ringer') USING (event_id, player_id))
        = (SELECT coalesce(sum(tp + penalty), 0) FROM standings WHERE opponents_op IS NOT NULL)),
    ('each rated game is in the ledger twice',
        (SELECT count(game_id) FROM rating_changes) = (SELECT 2 * coalesce(sum(games), 0) FROM events WHERE is_rated)),
    ('rows read are loaded or accounted for',
        (SELECT coalesce(sum("rows" - rows_loaded), 0) FROM source_files) = (SELECT count(*) FROM problems WHERE left_out)),
    ('ratings sum to their start', NOT EXISTS (
        SELECT 1 FROM (SELECT season, player_id, arg_max(rating_after, step) AS final FROM rating_changes GROUP BY ALL)
        JOIN seasons USING (season) LEFT JOIN starting_ratings own USING (season, player_id)
        GROUP BY season HAVING NOT abs(avg(final - coalesce(own.rating, start_rating))) < 1e-6
    ))
) invariants(name, holds)
WHERE holds IS NOT true
