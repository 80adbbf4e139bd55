-- The honours that name a winner. Veterans, who are many, have theirs on their own pages.
SELECT honour, subject, player_id, h.player_name, rating, world_rank, h.provisional
FROM ($honours) h LEFT JOIN rankings USING (season, player_id)
WHERE season = $season AND honour <> 'veteran'
ORDER BY honour, lower(subject), subject, player_id
