-- The events that differ from those of the build before.
SELECT
    n.event_id, coalesce(n.season, o.season) AS season,
    CASE WHEN o.event_id IS NULL THEN 'added' WHEN n.event_id IS NULL THEN 'removed' ELSE 'corrected' END AS change,
    coalesce(n.event_name, o.event_name) AS name, coalesce(n.start_date, o.start_date) AS date
FROM ($old_events) o FULL JOIN ($new_events) n ON o.event_id = n.event_id
WHERE o.digest IS DISTINCT FROM n.digest
