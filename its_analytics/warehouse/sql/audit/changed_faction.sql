SELECT event_n, format('{} plays {}.', player_name, string_agg(DISTINCT faction, ' and ' ORDER BY faction)) AS detail
FROM stage_results
SEMI JOIN (
    SELECT event_n, player_n FROM stage_results GROUP BY ALL HAVING min(faction) <> max(faction)
) USING (event_n, player_n)
GROUP BY event_n, player_n, player_name
