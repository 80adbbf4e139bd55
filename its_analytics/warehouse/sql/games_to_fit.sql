-- The games that the balance model learns from: those played, of which $$selection holds.
SELECT season, player_id_1, player_id_2, faction_1, faction_2, scenario, first_turn, score_1
FROM $played_games
WHERE $selection
ORDER BY game_id
