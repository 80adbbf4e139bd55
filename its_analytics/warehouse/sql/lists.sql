-- One row per army list, event and player. An entry without a row has an unknown list.
-- points: What its units cost; if a cost is unknown, the size that its code states.
-- was_played: Whether it stands alone beside a game. Otherwise it was only brought.
-- is_public: Whether the site may show it: its event is final, and the settings allow lists.
SELECT
    list_id, l.season, event_id, id AS player_id, faction, coalesce(cost, list_points)::BIGINT AS points, was_played,
    may_be_shown AND is_final AS is_public
FROM stage_lists l JOIN stage_events USING (event_id)
JOIN (SELECT list_id, if(count(points) = count(*), sum(points), NULL) AS cost FROM stage_list_units GROUP BY list_id) USING (list_id)
ORDER BY list_id
