-- Everyone who entered an event, ranked or not.
SELECT
    player_id, p.player_name, pin, coalesce(r.country, p.country) AS country, region, faction, rating,
    peak, provisional, world_rank, region_rank, country_rank,
    p.club, p.area, area_rank, club_rank, count(world_rank) OVER () AS ranked, strength, strength_low, strength_high, strength_rank,
    own_start, start_source, from_season
FROM players p LEFT JOIN (FROM rankings WHERE season = $season) r USING (player_id)
LEFT JOIN (SELECT player_id, COLUMNS('^strength') FROM player_strength WHERE season = $season) USING (player_id)
LEFT JOIN (SELECT player_id, rating AS own_start, source AS start_source, from_season FROM starting_ratings WHERE season = $season) USING (player_id)
WHERE player_id IN (SELECT player_id FROM standings WHERE season = $season)
ORDER BY player_id
