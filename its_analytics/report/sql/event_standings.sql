SELECT event_id, place, player_id, player_name, faction, tp, op, vp, opponents_op, wins, ties, losses, byes, change
FROM standings LEFT JOIN (
    SELECT event_id, player_id, round(sum(change::DECIMAL(18, 6)), 2)::DOUBLE AS change
    FROM rating_changes WHERE season = $season GROUP BY ALL
) USING (event_id, player_id)
WHERE season = $season
ORDER BY event_id, place, player_id
