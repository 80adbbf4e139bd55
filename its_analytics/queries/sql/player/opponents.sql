SELECT player_name AS name, r.name AS opponent_id, r.* EXCLUDE (player_id, name)
FROM ($record) r JOIN players p ON p.player_id = r.name
ORDER BY games DESC, player_name, opponent_id
