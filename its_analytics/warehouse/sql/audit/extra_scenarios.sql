SELECT event_n, format('Round {} plays {}; {} asks for {}.', round, scenario, extra, coalesce(due, 'an ITS scenario')) AS detail
FROM (
    SELECT event_n, round, scenario, extra, scenarios, coalesce(every_round, scenarios[round]) AS due
    FROM round_scenarios JOIN event_extras USING (event_n)
    WHERE round IS NOT NULL
)
WHERE coalesce(scenario <> due, list_contains(scenarios, scenario))
