SELECT * EXCLUDE (player_id) FROM ($record) ORDER BY games DESC, name
