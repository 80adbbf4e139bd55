SELECT player_id, name, wins, ties, losses, round(win_rate, 6) AS win_rate
FROM ($record)
ORDER BY player_id, games DESC, win_rate DESC, name
