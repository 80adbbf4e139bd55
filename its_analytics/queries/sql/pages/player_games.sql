-- Each result with its line of the ledger, the latest first. Byes and unrated games have no line, and a placing has only that.
-- These rows are most of the site, so they leave out what the page has already: `event` is a position in player_events, and
-- the faction and the scenario are positions in the season's lists. `date` is null on the event's first day, and `rated_at`
-- where it is the rating of the line before.
WITH lines AS (
    SELECT
        player_id, game_id, event_id, date, row_number() OVER (PARTITION BY player_id ORDER BY step) AS line,
        k * weight AS k, nullif(rated_at, rating_before) AS rated_at, opponent_rated_at, expected, score, change, rating_after AS rating
    FROM rating_changes WHERE season = $season
), played AS (
    SELECT player_id, event_id, game_id, date, round, opponent_id, opponent_faction, scenario, op, opponent_op,
        if(is_bye, 'bye', concat_ws('_', if(is_forfeit, 'forfeit', NULL), if(has_ringer, 'ringer', NULL), outcome)) AS outcome
    FROM results WHERE season = $season
), merged AS (
    SELECT p.*, l.* EXCLUDE (player_id, game_id, event_id, date) FROM played p LEFT JOIN lines l USING (player_id, game_id)
    UNION ALL BY NAME
    SELECT *, 'placing' AS outcome FROM lines WHERE game_id IS NULL
), entered AS (
    SELECT player_id, event_id, start_date, row_number() OVER (PARTITION BY player_id ORDER BY start_date DESC, event_id) - 1 AS event
    FROM standings JOIN events e USING (event_id) WHERE e.season = $season
)
SELECT
    g.player_id, event, nullif(date, start_date) AS date, opponent_id, o.player_name AS opponent_name, f.n AS faction,
    s.n AS scenario, op, opponent_op,
    outcome, line, k, rated_at, opponent_rated_at, expected, score, change, rating
FROM merged g JOIN entered USING (player_id, event_id) LEFT JOIN players o ON o.player_id = g.opponent_id
LEFT JOIN (SELECT faction, row_number() OVER (ORDER BY faction) - 1 AS n FROM faction_stats WHERE season = $season) f
    ON f.faction = opponent_faction
LEFT JOIN (SELECT scenario, row_number() OVER (ORDER BY scenario) - 1 AS n FROM scenario_stats WHERE season = $season) s
    ON s.scenario = g.scenario
ORDER BY g.player_id, g.date DESC, min(line) OVER (PARTITION BY g.player_id, g.date, event_id) DESC, event_id, round DESC, line DESC, game_id DESC
