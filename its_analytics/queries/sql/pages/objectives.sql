-- What the scenarios that were played pay for.
SELECT scenario AS label, objective, op_each, op_max AS size, role, main_kind, scored
FROM scenario_objectives JOIN scenarios USING (season, scenario) SEMI JOIN scenario_stats USING (season, scenario)
WHERE season = $season
ORDER BY main_kind, scenario, role DESC, scored, op_max DESC, objective, op_each
