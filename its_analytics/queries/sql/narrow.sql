-- Hides the tables of results behind temporary ones, which hold only the chosen rows, as one season called $label.
CREATE TEMP TABLE entries AS
    SELECT * REPLACE ($label AS season) FROM standings
    WHERE $seasons AND CASE
        WHEN opponents_op IS NULL THEN $final_tables
        ELSE (event_id, player_id) IN (SELECT (event_id, player_id) FROM results WHERE $games)
    END;
CREATE TEMP TABLE results AS SELECT * REPLACE ($label AS season) FROM results WHERE $seasons AND $games;
CREATE TEMP TABLE games AS SELECT * REPLACE ($label AS season) FROM games WHERE $seasons AND $games;
CREATE TEMP TABLE lists AS
    SELECT * REPLACE ($label AS season) FROM lists SEMI JOIN entries USING (event_id, player_id)
    WHERE list_id IN (SELECT list_id FROM game_lists SEMI JOIN games USING (game_id)) OR list_id NOT IN (SELECT list_id FROM game_lists);
CREATE TEMP TABLE seasons AS
    FROM seasons WHERE season <> $label
    UNION ALL
    SELECT * REPLACE ($label AS season, (SELECT bool_or(simulated) FROM seasons WHERE $seasons) AS simulated)
    FROM seasons WHERE season = $latest;
