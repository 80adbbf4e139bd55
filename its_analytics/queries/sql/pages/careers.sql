-- Every player in every season that they entered, the latest first. No season's own files hold this.
SELECT player_id, season, p.player_name, world_rank, rating, r.games
FROM (SELECT DISTINCT season, player_id FROM standings) JOIN players p USING (player_id) JOIN seasons USING (season)
LEFT JOIN rankings r USING (season, player_id)
ORDER BY player_id, start_date DESC, season
