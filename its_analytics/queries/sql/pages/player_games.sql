-- Each result with its line of the ledger: byes and unrated games have none, and a placing has only that.
WITH lines AS (
    SELECT *, row_number() OVER (PARTITION BY player_id ORDER BY step) AS line FROM rating_changes WHERE season = $season
), played AS (
    SELECT player_id, event_id, game_id, date, round, opponent_id, opponent_faction, scenario, op, opponent_op,
        CASE WHEN is_bye THEN 'bye' WHEN is_forfeit THEN 'forfeit_' || outcome
            WHEN has_ringer THEN 'ringer_' || outcome ELSE outcome END AS outcome
    FROM results WHERE season = $season
)
SELECT
    g.player_id, g.event_id, g.date, g.round, g.opponent_id, o.player_name AS opponent_name,
    opponent_faction, scenario, g.op, opponent_op, outcome, line, round(k * weight, 2) AS k, round(expected, 3) AS expected,
    round(score, 3) AS score, round(change, 2) AS change, round(rating_after, 2) AS rating
FROM (
    SELECT p.*, line, k, weight, expected, score, change, rating_after FROM played p LEFT JOIN lines USING (player_id, game_id)
    UNION ALL BY NAME
    SELECT player_id, event_id, date, 'placing' AS outcome, line, k, weight, expected, score, change, rating_after
    FROM lines WHERE game_id IS NULL
) g
LEFT JOIN players o ON o.player_id = g.opponent_id
ORDER BY g.player_id, g.date, g.event_id, g.round, game_id
