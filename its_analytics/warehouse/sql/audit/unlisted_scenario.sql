WITH outside AS (
    SELECT DISTINCT r.event_n, r.season, r.scenario
    FROM round_scenarios r
    JOIN scenarios s USING (season, scenario)
    ANTI JOIN event_extras x ON x.event_n = r.event_n AND (x.pack = s.pack OR x.every_round = r.scenario)
    WHERE NOT s.listed OR s.pack <> 'its'
)
SELECT event_n, list(scenario ORDER BY scenario) AS scenarios, own_scenarios
FROM outside JOIN stage_seasons USING (season)
GROUP BY event_n, own_scenarios
HAVING count(*) > own_scenarios
