SELECT event_n, format(
    '{} has {} VP{}, with an army of {} points.', player_name, vp, if(round_written, ' in round ' || round, ''), points
) AS detail
FROM stage_results
WHERE vp_above_points
