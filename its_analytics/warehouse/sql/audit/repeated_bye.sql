SELECT event_n, format('{} has {} byes.', player_name, byes) AS detail
FROM standings JOIN stage_events USING (event_id, season) JOIN stage_seasons USING (season)
WHERE byes > max_byes
