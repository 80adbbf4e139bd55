-- Everyone who entered an event, ranked or not.
SELECT
    player_id, p.player_name, pin, coalesce(r.country, p.country) AS country, region, faction, round(rating, 2) AS rating,
    round(peak, 2) AS peak, provisional, world_rank, region_rank, country_rank,
    p.club, p.area, area_rank, club_rank, count(world_rank) OVER () AS ranked
FROM players p LEFT JOIN (FROM rankings WHERE season = $season) r USING (player_id)
WHERE player_id IN (SELECT player_id FROM standings WHERE season = $season)
ORDER BY player_id
