SELECT event_n, players, min_players
FROM minimums
WHERE players < min_players
