-- The whole list, with the places that each player has gained in the 30 days up to the season's last rated result.
WITH earlier AS (
    FROM rankings_as_of((SELECT max(last_played) - 30 FROM rankings WHERE season = $season)) WHERE season = $season
)
SELECT
    '' AS key, player_id, r.player_name, r.country, r.region, r.faction, r.rating, r.games, r.wins, r.ties, r.losses,
    r.provisional::INTEGER AS provisional, r.world_rank, r.region_rank, r.country_rank, e.world_rank - r.world_rank AS world_moved,
    if(e.region = r.region, e.region_rank - r.region_rank, NULL) AS region_moved,
    if(e.country = r.country, e.country_rank - r.country_rank, NULL) AS country_moved,
    r.area, r.area_rank, e.area_rank - r.area_rank AS area_moved, r.club, r.club_rank, e.club_rank - r.club_rank AS club_moved,
    strength
FROM rankings r LEFT JOIN earlier e USING (player_id)
LEFT JOIN (SELECT player_id, strength FROM player_strength WHERE season = $season) USING (player_id)
WHERE r.season = $season
ORDER BY r.world_rank, player_id
