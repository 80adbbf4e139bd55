-- The table `rankings`, and the other columns that its page shows.
SELECT r.*, shown.strength, COLUMNS('_moved$$')
FROM rankings r JOIN ($rankings) shown USING (player_id)
WHERE season = $season
ORDER BY r.world_rank, player_id
