SELECT event_n, format('{} playing; it needs at least {} players.', players, min_players) AS detail
FROM minimums
WHERE players < min_players
