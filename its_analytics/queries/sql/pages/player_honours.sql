SELECT player_id, honour, subject FROM honours WHERE season = $season ORDER BY player_id, honour = 'veteran', honour = 'best_of_faction', honour, subject
