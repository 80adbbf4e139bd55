-- Each breach of an event rule, with the fields of its words. $$rules is the files of audit/, which may use these steps.
WITH round_scenarios AS MATERIALIZED (
    SELECT DISTINCT event_n, season, CASE WHEN round_written THEN round END AS round, scenario
    FROM stage_games WHERE scenario IS NOT NULL
), event_extras AS MATERIALIZED (
    SELECT e.event_n, e.extra, x.* EXCLUDE (season, extra), x.extra IS NOT NULL AS offered
    FROM (SELECT event_n, season, unnest(extras) AS extra FROM stage_events) e
    LEFT JOIN stage_extras x USING (season, extra)
), minimums AS MATERIALIZED (
    -- An extra that fixes the size or the length goes before the kind's rule.
    SELECT
        event_n, season, kind, players, rounds, one_operation_type, fixed_length,
        coalesce(own_minimum, min_players) AS min_players, min_rounds
    FROM stage_events
    JOIN stage_kinds USING (season, kind)
    LEFT JOIN (
        SELECT event_n, min(min_players) AS own_minimum, max(rounds) AS fixed_length FROM event_extras GROUP BY ALL
    ) USING (event_n)
)
FROM ($rules)
