SELECT event_n, player_name, byes
FROM standings JOIN stage_events USING (event_id, season) JOIN stage_seasons USING (season)
WHERE byes > max_byes
