WITH played AS (
    SELECT DISTINCT event_n, scenario, string_split(operation_types, '|') AS types
    FROM round_scenarios JOIN scenarios USING (season, scenario) JOIN minimums USING (event_n)
    WHERE one_operation_type AND operation_types IS NOT NULL
), widest AS (
    SELECT event_n, max(covered) AS covered
    FROM (SELECT event_n, count(*) AS covered FROM (SELECT event_n, unnest(types) AS type FROM played) GROUP BY event_n, type)
    GROUP BY event_n
)
SELECT event_n, list(scenario ORDER BY scenario) AS scenarios
FROM played JOIN widest USING (event_n)
GROUP BY event_n, covered
HAVING covered < count(*)
