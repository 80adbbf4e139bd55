-- One row per army list that a player brought to an event. An entry has no row if we do not know its list.
-- points: The total cost of the list's units, in army points. If a unit's cost is unknown, it is the army size in the list's code. Null if both are unknown.
-- was_played: True if a game names this as the player's only list. Otherwise we know only that the player brought it.
-- is_public: True if the site may show the list. The event must be over, and settings.toml must allow lists on the site.
SELECT
    list_id, l.season, event_id, id AS player_id, faction, coalesce(cost, list_points)::BIGINT AS points, was_played,
    may_be_shown AND is_final AS is_public
FROM stage_lists l JOIN stage_events USING (event_id)
JOIN (SELECT list_id, if(count(points) = count(*), sum(points), NULL) AS cost FROM stage_list_units GROUP BY list_id) USING (list_id)
ORDER BY list_id
