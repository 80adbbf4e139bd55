-- The top ten of the world, and of those whose main faction is the same.
SELECT world_rank, player_id, player_name, country, faction, rating, games, wins, ties, losses, provisional,
    row_number() OVER (ORDER BY world_rank, player_id) <= 10 AS overall
FROM rankings WHERE season = $season
QUALIFY row_number() OVER (PARTITION BY faction ORDER BY world_rank, player_id) <= 10
ORDER BY world_rank, player_id
