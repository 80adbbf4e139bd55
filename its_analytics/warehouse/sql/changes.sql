-- What this build changed from the one before, for `its diff`. It is not part of the public tables.
-- change: added, removed or corrected for an event; moved, entered or left for a player.
-- name: The event's or the player's name. A player who left is not named, as they may have asked to be anonymous.
-- date: The event's first day.
-- rating_before: The player's rating in the build before.
-- rating_after: The player's rating now.
-- rank_before: The player's world rank in the build before.
-- rank_after: The player's world rank now.
WITH old_events AS ($old_events), new_events AS ($new_events)
SELECT
    coalesce(n.season, o.season) AS season,
    CASE WHEN o.event_id IS NULL THEN 'added' WHEN n.event_id IS NULL THEN 'removed' ELSE 'corrected' END AS change,
    coalesce(n.event_name, o.event_name) AS name, coalesce(n.start_date, o.start_date) AS date, NULL::VARCHAR AS player_id,
    NULL::DOUBLE AS rating_before, NULL::DOUBLE AS rating_after, NULL::BIGINT AS rank_before, NULL::BIGINT AS rank_after
FROM old_events o FULL JOIN new_events n ON o.event_id = n.event_id
WHERE o.digest IS DISTINCT FROM n.digest
UNION ALL
SELECT
    coalesce(n.season, o.season), CASE WHEN o.rating IS NULL THEN 'entered' WHEN n.rating IS NULL THEN 'left' ELSE 'moved' END,
    n.player_name, NULL, n.player_id, o.rating, n.rating, o.world_rank, n.world_rank
FROM $old.rankings o FULL JOIN rankings n ON o.season = n.season AND o.player_id = n.player_id
WHERE coalesce(abs(o.rating - n.rating) > 1e-9 OR o.world_rank <> n.world_rank, true)
