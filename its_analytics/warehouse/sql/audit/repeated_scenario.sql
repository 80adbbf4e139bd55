SELECT event_n, scenario, list(round ORDER BY round) AS rounds
FROM round_scenarios ANTI JOIN (SELECT event_n, every_round AS scenario FROM event_extras) USING (event_n, scenario)
WHERE round IS NOT NULL
GROUP BY event_n, scenario
HAVING count(*) > 1
