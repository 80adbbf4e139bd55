-- The other seasons in which this season's players were ranked.
SELECT player_id, season, world_rank, round(rating, 2) AS rating, r.games
FROM rankings r JOIN seasons USING (season)
WHERE season <> $season AND player_id IN (SELECT player_id FROM standings WHERE season = $season)
ORDER BY player_id, start_date DESC, season
