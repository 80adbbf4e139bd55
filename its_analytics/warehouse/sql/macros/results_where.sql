-- The rows of results that pass the filters.
SELECT r.*
FROM results r
WHERE CASE WHEN tier IS NULL THEN true WHEN lower(tier) IN ('low', 'mid', 'top') THEN r.tier = lower(tier) ELSE error('tier is low, mid or top') END
    AND (since IS NULL OR r.date >= since::DATE)
    AND (until IS NULL OR r.date <= until::DATE)
    AND (coalesce(kind, region, extra) IS NULL OR r.event_id IN (SELECT event_id FROM events_where($filters)))
