-- The games of changed events whose OP differ from those of the build before.
SELECT
    event_id, round, n.player_name AS player, p.player_name AS opponent,
    n.op, n.opponent_op, o.op AS old_op, o.opponent_op AS old_opponent_op
FROM (FROM results SEMI JOIN changed_events USING (event_id)) n
JOIN (SELECT * REPLACE (id_now(player_id) AS player_id, id_now(opponent_id) AS opponent_id) FROM $old.results) o
    USING (event_id, round, player_id, opponent_id)
JOIN players p ON p.player_id = n.opponent_id
WHERE n.player_id < n.opponent_id AND (n.op <> o.op OR n.opponent_op <> o.opponent_op)
ORDER BY event_id, round, n.player_id
