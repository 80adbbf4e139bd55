SELECT event_n, min(round) AS round FROM stage_games WHERE cut IS NOT NULL GROUP BY event_n
