-- Games and byes. The page takes the players' names from the standings. `won` is the winner of a game without OP.
-- Where all rounds are written, games are listed by those, and need no date.
SELECT * EXCLUDE (game_id) FROM (
    SELECT event_id, game_id, round, round_written, if(bool_and(round_written) OVER (PARTITION BY event_id), NULL, date) AS date, scenario, player_id_1, player_id_2, op_1, op_2, first_turn, forfeit,
        won, cut
    FROM games
    LEFT JOIN (SELECT game_id, player_id AS won FROM results WHERE op IS NULL AND outcome = 'win') USING (game_id)
    WHERE season = $season
    UNION ALL BY NAME
    SELECT event_id, round, date, player_id AS player_id_1 FROM results WHERE season = $season AND is_bye
)
ORDER BY event_id, round, game_id, player_id_1
