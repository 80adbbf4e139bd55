SELECT event_n, round, list(scenario ORDER BY scenario) AS scenarios
FROM round_scenarios
WHERE round IS NOT NULL
GROUP BY event_n, round
HAVING count(*) > 1
