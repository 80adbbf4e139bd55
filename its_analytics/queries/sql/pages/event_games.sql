-- Games and byes. The page takes the players' names from the standings.
SELECT * EXCLUDE (game_id) FROM (
    SELECT event_id, game_id, round, round_written, date, scenario, player_id_1, player_id_2, op_1, op_2, first_turn, forfeit
    FROM games WHERE season = $season
    UNION ALL BY NAME
    SELECT event_id, round, date, player_id AS player_id_1 FROM results WHERE season = $season AND is_bye
)
ORDER BY event_id, round, game_id, player_id_1
