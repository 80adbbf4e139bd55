-- One row per change from the previous build, for `its diff`. It is not part of the public tables.
-- change: What changed. An event is added, removed or corrected. A player has moved, entered or left. A decision of the keeper is rules, starting_ratings or ruling.
-- name: The event's or the player's name. A player who left is not named, as they may have asked to be anonymous.
-- date: The event's first day.
-- detail: For a corrected event, the games whose OP changed. For a decision, a description in words.
-- rating_before: The player's rating in the build before.
-- rating_after: The player's rating now.
-- rank_before: The player's world rank in the build before.
-- rank_after: The player's world rank now.
SELECT
    season, change, name, date, NULL::VARCHAR AS player_id, detail,
    NULL::DOUBLE AS rating_before, NULL::DOUBLE AS rating_after, NULL::BIGINT AS rank_before, NULL::BIGINT AS rank_after
FROM changed_events LEFT JOIN stage_rescored USING (event_id)
UNION ALL
SELECT season, change, NULL, NULL, NULL, detail, NULL, NULL, NULL, NULL FROM stage_decisions
UNION ALL
SELECT
    coalesce(n.season, o.season), CASE WHEN o.rating IS NULL THEN 'entered' WHEN n.rating IS NULL THEN 'left' ELSE 'moved' END,
    n.player_name, NULL, n.player_id, NULL, o.rating, n.rating, o.world_rank, n.world_rank
FROM $old.rankings o FULL JOIN rankings n ON o.season = n.season AND id_now(o.player_id) = n.player_id
WHERE coalesce(abs(o.rating - n.rating) > 1e-9 OR o.world_rank <> n.world_rank, true)
