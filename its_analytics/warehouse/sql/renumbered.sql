-- Who has another id than in the build before, for becoming or ceasing to be anonymous or for a new number among those
-- who are. Whoever now holds most of a player's seats is that player: a seat is known by its opponent, or by its place.
WITH
    old_seats AS (
        SELECT player_id, event_id, round, opponent_id FROM old.results
        WHERE opponent_id NOT IN (SELECT player_id FROM old.players WHERE anonymous)
        UNION ALL SELECT player_id, event_id, place, '' FROM old.standings WHERE opponents_op IS NULL
    ),
    new_seats AS (
        SELECT player_id, event_id, round, opponent_id FROM results
        UNION ALL SELECT player_id, event_id, place, '' FROM standings WHERE opponents_op IS NULL
    ),
    went AS (SELECT player_id, anonymous FROM old.players WHERE anonymous OR player_id NOT IN (SELECT player_id FROM players)),
    came AS (SELECT player_id, anonymous FROM players WHERE anonymous OR player_id NOT IN (SELECT player_id FROM old.players))
SELECT o.player_id AS old_id, n.player_id AS new_id
FROM (FROM old_seats JOIN went USING (player_id)) o
JOIN (FROM new_seats JOIN came USING (player_id)) n USING (event_id, round, opponent_id)
WHERE o.anonymous OR n.anonymous
GROUP BY old_id, new_id
QUALIFY row_number() OVER (PARTITION BY old_id ORDER BY count(*) DESC, old_id <> new_id, new_id) = 1
    AND row_number() OVER (PARTITION BY new_id ORDER BY count(*) DESC, old_id <> new_id, old_id) = 1
