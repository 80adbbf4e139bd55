FROM $source
WHERE season = $season AND ($region IS NULL OR region = $region) AND ($country IS NULL OR country = $country)
    AND ($area IS NULL OR area = $area) AND ($club IS NULL OR club = $club) AND games >= $min_games
ORDER BY world_rank, player_id
