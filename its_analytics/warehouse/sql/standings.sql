-- One row per player and event. Ringers are left out.
-- place: The player's place in the event. A cut decides first, and then TP, OP, VP and opponents_op, unless the season file sets another order. Players who are still level share a place.
-- faction: The faction that the player used most in the event. If several are level, it is the one used first. Null if unknown.
-- tp: The player's total TP, after any penalty is subtracted.
-- penalty: The TP that rulings take away from the player. It is 0 if there is no penalty.
-- op: The player's total OP. Once the event is over, the total is scaled up to make up for byes. A game without OP counts as 0.
-- vp: The player's total VP. Once the event is over, the total is scaled up to make up for byes. A game without VP counts as 0.
-- opponents_op: The sum of the total OP of the player's opponents. An opponent who was met twice counts twice. Null if the event has only a final table.
-- byes: The number of the player's byes.
-- is_final: True if the event is over and none of its games waits.
-- games: The number of the player's games, not counting byes and forfeits. A game that both players forfeited does count, as a loss.
WITH seats AS (
    SELECT event_n, player_n, opponent_n, tp, op, vp, is_bye, round, cut, sign(score - 0.5) AS won, is_ringer,
        NOT is_bye AND (NOT is_forfeit OR neither_came) AS played,
        -- The worst place that a round of a cut leaves them.
        CASE WHEN cut = 3 THEN if(score = 1, 3, 4) WHEN score = 1 OR is_bye THEN cut // 2 ELSE cut END AS reach
    FROM stage_results
), fined AS (
    SELECT event_n, player_n, sum(r.points)::BIGINT AS penalty
    FROM stage_rulings r JOIN stage_events USING (event_id) JOIN stage_players ON id = player_id
    WHERE ruling = 'penalty'
    GROUP BY ALL
), totals AS (
    SELECT
        event_n, player_n, coalesce(any_value(penalty), 0) AS penalty, (sum(tp) - coalesce(any_value(penalty), 0))::BIGINT AS tp,
        min(reach) AS reach, bool_or(is_ringer) AS is_ringer, coalesce(sum(op), 0)::BIGINT AS op, coalesce(sum(vp), 0)::BIGINT AS vp,
        count(*) FILTER (played) AS games, count(*) FILTER (played AND won = 1) AS wins,
        count(*) FILTER (played AND won = 0) AS ties, count(*) FILTER (is_bye) AS byes,
        coalesce(sum(op) FILTER (cut NOTNULL), 0) AS cut_op, coalesce(sum(vp) FILTER (cut NOTNULL), 0) AS cut_vp,
        count(*) FILTER (is_bye AND cut ISNULL) AS missed
    FROM seats LEFT JOIN fined USING (event_n, player_n)
    GROUP BY event_n, player_n
), lengths AS (
    SELECT event_n, is_final, coalesce(before_cut, rounds) AS rounds
    FROM stage_events
    LEFT JOIN (SELECT event_n, max(round) FILTER (cut ISNULL) AS before_cut FROM seats GROUP BY event_n HAVING count(cut) > 0) USING (event_n)
), scaled AS (
    -- ceil(total × rounds / (rounds − byes)), in whole numbers. The rounds of a cut are no part of that.
    SELECT t.* REPLACE (
        if(is_final AND rounds > missed, cut_op + ((op - cut_op) * rounds + rounds - missed - 1) // (rounds - missed), op)::BIGINT AS op,
        if(is_final AND rounds > missed, cut_vp + ((vp - cut_vp) * rounds + rounds - missed - 1) // (rounds - missed), vp)::BIGINT AS vp
    )
    FROM totals t JOIN lengths USING (event_n)
), opposition AS (
    SELECT s.event_n, s.player_n, coalesce(sum(o.op), 0)::BIGINT AS opponents_op
    FROM seats s LEFT JOIN scaled o ON o.event_n = s.event_n AND o.player_n = s.opponent_n
    GROUP BY ALL
), favourite AS (
    SELECT event_n, player_n, arg_min(faction, first_seat - (uses << 32)) AS faction
    FROM (
        SELECT event_n, player_n, faction, count(*) AS uses, min(seat) AS first_seat
        FROM stage_results WHERE faction IS NOT NULL GROUP BY ALL
    )
    GROUP BY ALL
), placed AS (
    SELECT *, rank() OVER (PARTITION BY event_n ORDER BY reach NULLS LAST, list_transform(standings_order, lambda total: CASE total
        WHEN 'tp' THEN tp WHEN 'op' THEN op WHEN 'vp' THEN vp WHEN 'opponents_op' THEN opponents_op
    END) DESC) AS place
    FROM scaled JOIN opposition USING (event_n, player_n) LEFT JOIN favourite USING (event_n, player_n)
    JOIN (SELECT event_n, standings_order FROM stage_events JOIN stage_seasons USING (season)) USING (event_n)
    WHERE NOT is_ringer
    UNION ALL BY NAME
    SELECT event_n, player_n, place, faction, tp, op, vp, 0 AS games, 0 AS wins, 0 AS ties, 0 AS byes, 0 AS penalty FROM stage_placings
)
SELECT
    season, event_id, event_name, place, p.id AS player_id, p.name AS player_name, faction, tp, op, vp, opponents_op,
    placed.games, wins, ties, placed.games - wins - ties AS losses, byes, is_final, penalty
FROM placed JOIN stage_events USING (event_n) JOIN stage_players p USING (player_n)
ORDER BY event_n, place, player_n
