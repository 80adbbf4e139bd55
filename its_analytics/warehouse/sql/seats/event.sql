-- An event's standings, as a list to fill seats from.
SELECT player_id, place FROM standings WHERE event_id = $name AND season = $season
