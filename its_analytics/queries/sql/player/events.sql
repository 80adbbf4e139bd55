-- The best result first: the one with the smallest share of the field ahead.
SELECT s.*, start_date, players
FROM standings s JOIN events USING (event_id, season)
WHERE player_id = $player AND season = $season
ORDER BY (place - 0.5) / players, start_date DESC, event_id
