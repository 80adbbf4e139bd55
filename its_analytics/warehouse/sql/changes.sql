-- What this build changed from the one before, for `its diff`. It is not part of the public tables.
-- change: added, removed or corrected for an event; moved, entered or left for a player.
-- name: The event's or the player's name. A player who left is not named, as they may have asked to be anonymous.
-- date: The event's first day.
-- detail: For a corrected event, the games whose OP changed.
-- rating_before: The player's rating in the build before.
-- rating_after: The player's rating now.
-- rank_before: The player's world rank in the build before.
-- rank_after: The player's world rank now.
WITH old_events AS ($old_events), new_events AS ($new_events), rescored AS (
    SELECT n.event_id, string_agg(
        format('round {}, {} against {}: {}-{}, was {}-{}', n.round, n.player_name, p.player_name, n.op, n.opponent_op, o.op, o.opponent_op),
        '; ' ORDER BY n.round, n.player_id
    ) AS detail
    FROM (FROM results WHERE event_id IN (SELECT event_id FROM (FROM new_events EXCEPT FROM old_events))) n
    JOIN $old.results o USING (event_id, round, player_id, opponent_id)
    JOIN players p ON p.player_id = n.opponent_id
    WHERE n.player_id < n.opponent_id AND (n.op <> o.op OR n.opponent_op <> o.opponent_op)
    GROUP BY n.event_id
)
SELECT
    coalesce(n.season, o.season) AS season,
    CASE WHEN o.event_id IS NULL THEN 'added' WHEN n.event_id IS NULL THEN 'removed' ELSE 'corrected' END AS change,
    coalesce(n.event_name, o.event_name) AS name, coalesce(n.start_date, o.start_date) AS date, NULL::VARCHAR AS player_id, detail,
    NULL::DOUBLE AS rating_before, NULL::DOUBLE AS rating_after, NULL::BIGINT AS rank_before, NULL::BIGINT AS rank_after
FROM old_events o FULL JOIN new_events n ON o.event_id = n.event_id
LEFT JOIN rescored r ON r.event_id = n.event_id
WHERE o.digest IS DISTINCT FROM n.digest
UNION ALL
SELECT
    coalesce(n.season, o.season), CASE WHEN o.rating IS NULL THEN 'entered' WHEN n.rating IS NULL THEN 'left' ELSE 'moved' END,
    n.player_name, NULL, n.player_id, NULL, o.rating, n.rating, o.world_rank, n.world_rank
FROM $old.rankings o FULL JOIN rankings n ON o.season = n.season AND o.player_id = n.player_id
WHERE coalesce(abs(o.rating - n.rating) > 1e-9 OR o.world_rank <> n.world_rank, true)
