-- The honours that name a winner. Veterans, who are many, have theirs on their own pages.
-- A closed season's holder may have no results any more, and so no page to link to.
SELECT honour, subject, if(player_id IN (SELECT player_id FROM standings WHERE season = $season), player_id, NULL) AS player_id,
    h.player_name, rating, world_rank, h.provisional
FROM ($honours) h LEFT JOIN rankings USING (season, player_id)
WHERE season = $season AND honour <> 'veteran'
ORDER BY honour, lower(subject), subject, h.player_id
