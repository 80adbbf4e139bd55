FROM $source
WHERE season = $season AND ($region IS NULL OR region = $region) AND ($country IS NULL OR country = $country)
ORDER BY world_rank, player_id
