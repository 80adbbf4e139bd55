SELECT * EXCLUDE (season) FROM player_strength WHERE season = $season ORDER BY strength_rank, player_id LIMIT 25
