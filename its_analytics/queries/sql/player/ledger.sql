SELECT c.*, p.player_name AS opponent_name, op, opponent_op
FROM (FROM rating_changes WHERE player_id = $player AND season = $season) c
LEFT JOIN players p ON p.player_id = c.opponent_id
LEFT JOIN (SELECT game_id, op, opponent_op FROM results WHERE player_id = $player AND season = $season) USING (game_id)
ORDER BY step
