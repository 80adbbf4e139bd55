SELECT event_n, player_name, vp, CASE WHEN round_written THEN round END AS round, points
FROM stage_results
WHERE vp_above_points
