SELECT player_id, name, wins, ties, losses, win_rate
FROM ($record)
ORDER BY player_id, games DESC, win_rate DESC, name
