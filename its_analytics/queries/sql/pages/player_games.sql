-- Each result with its line of the ledger, the latest first. Byes and unrated games have no line, and a placing has only that.
WITH lines AS (
    SELECT
        player_id, game_id, event_id, date, row_number() OVER (PARTITION BY player_id ORDER BY step) AS line,
        k * weight AS k, rated_at, opponent_rated_at, expected, score, change, rating_after AS rating
    FROM rating_changes WHERE season = $season
), played AS (
    SELECT player_id, event_id, game_id, date, round, opponent_id, opponent_faction, scenario, op, opponent_op,
        CASE WHEN is_bye THEN 'bye' WHEN is_forfeit THEN 'forfeit_' || outcome
            WHEN has_ringer THEN 'ringer_' || outcome ELSE outcome END AS outcome
    FROM results WHERE season = $season
), merged AS (
    SELECT p.*, l.* EXCLUDE (player_id, game_id, event_id, date) FROM played p LEFT JOIN lines l USING (player_id, game_id)
    UNION ALL BY NAME
    SELECT *, 'placing' AS outcome FROM lines WHERE game_id IS NULL
)
SELECT
    g.player_id, event_id, date, opponent_id, o.player_name AS opponent_name, opponent_faction, scenario, op, opponent_op,
    outcome, line, k, rated_at, opponent_rated_at, expected, score, change, rating
FROM merged g LEFT JOIN players o ON o.player_id = g.opponent_id
ORDER BY g.player_id, date DESC, min(line) OVER (PARTITION BY g.player_id, date, event_id) DESC, event_id, round DESC, line DESC, game_id DESC
