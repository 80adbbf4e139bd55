-- The games that the balance model learns from: those played, of which $$selection holds.
SELECT season, player_id_1, player_id_2, faction_1, faction_2, scenario, first_turn, op_1, op_2
FROM $played_games
WHERE $selection
