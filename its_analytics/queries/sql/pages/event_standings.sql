SELECT event_id, place, player_id, player_name, faction, tp, op, vp, opponents_op, wins, ties, losses, byes, penalty, change
FROM standings LEFT JOIN ($event_changes) USING (event_id, player_id)
WHERE season = $season
ORDER BY event_id, place, player_id
