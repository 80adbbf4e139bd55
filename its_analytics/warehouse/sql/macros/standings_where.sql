-- The rows of standings with a result that passes the filters. A final table without games goes by its event.
SELECT s.*
FROM standings s
JOIN events_where($filters) e USING (event_id)
WHERE CASE
    WHEN tier IS NULL AND since IS NULL AND until IS NULL THEN true
    WHEN e.standings_only THEN
        (tier IS NULL OR e.tier = lower(tier)) AND e.start_date BETWEEN coalesce(since::DATE, e.start_date) AND coalesce(until::DATE, e.start_date)
    ELSE s.event_id || s.player_id IN (SELECT r.event_id || r.player_id FROM results_where($filters) r)
END
