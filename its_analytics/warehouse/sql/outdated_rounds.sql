-- The rounds that are paired and not begun, in events whose earlier scores this build has corrected.
SELECT DISTINCT event_name, round FROM pairings p
WHERE event_id IN (SELECT event_id FROM stage_rescored)
    AND NOT EXISTS (FROM games g WHERE g.event_id = p.event_id AND g.round >= p.round)
ORDER BY ALL
