-- Everybody in each event, also those who are only paired so far.
SELECT event_id, player_id FROM standings WHERE season = $season
UNION
FROM (SELECT event_id, unnest([player_id_1, player_id_2]) AS player_id FROM pairings WHERE season = $season)
ANTI JOIN (SELECT event_id, player_id FROM ruled WHERE ruling = 'ringer' AND is_theirs) USING (event_id, player_id)
WHERE player_id IS NOT NULL
