-- The events of a kind, with an extra, or held in a region. Tier and dates are left to each game.
SELECT e.*
FROM events e
WHERE (kind IS NULL OR e.kind = kind)
    AND (region IS NULL OR e.region = region)
    AND (extra IS NULL OR contains('|' || e.extras || '|', '|' || extra || '|'))
