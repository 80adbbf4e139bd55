-- The world's, a region's or a country's ranking, as a list to fill seats from.
SELECT player_id, rank() OVER (ORDER BY world_rank) AS place FROM rankings
WHERE season = $season AND $name IN ('world', region, country)
