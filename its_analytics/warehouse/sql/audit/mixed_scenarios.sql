SELECT event_n, format('Round {} has several scenarios: {}.', round, string_agg(scenario, ', ' ORDER BY scenario)) AS detail
FROM round_scenarios
WHERE round IS NOT NULL
GROUP BY event_n, round
HAVING count(*) > 1
