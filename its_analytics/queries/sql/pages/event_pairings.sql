SELECT
    event_id, event_name, date, round, rounds, table_number, scenario, player_name_1, faction_1, player_name_2, faction_2,
    player_id_1, player_id_1 IN (SELECT player_id FROM standings WHERE season = $season) AS has_page_1,
    player_id_2, player_id_2 IN (SELECT player_id FROM standings WHERE season = $season) AS has_page_2
FROM pairings WHERE season = $season
ORDER BY event_id, round DESC, player_id_2 IS NULL, table_number, player_name_1, player_id_1
