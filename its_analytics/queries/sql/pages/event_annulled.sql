SELECT event_id, round, date, player_name_1, player_name_2, true AS is_annulled
FROM annulled_games WHERE season = $season
ORDER BY ALL
