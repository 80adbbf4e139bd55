SELECT event_n, round, scenario, extra, due, CASE WHEN due IS NULL THEN 'extra_scenarios_open' END AS wording
FROM (
    SELECT event_n, round, scenario, extra, scenarios, coalesce(every_round, scenarios[round]) AS due
    FROM round_scenarios JOIN event_extras USING (event_n)
    WHERE round IS NOT NULL
)
WHERE coalesce(scenario <> due, list_contains(scenarios, scenario))
