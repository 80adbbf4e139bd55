SELECT event_n, player_name, list(DISTINCT faction ORDER BY faction) FILTER (faction IS NOT NULL) AS factions
FROM stage_results
SEMI JOIN (
    SELECT event_n, player_n FROM stage_results GROUP BY ALL HAVING min(faction) <> max(faction)
) USING (event_n, player_n)
GROUP BY event_n, player_n, player_name
