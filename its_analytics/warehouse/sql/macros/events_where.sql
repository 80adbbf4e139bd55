-- The events of a kind, with an extra, or held in a region. Tier and dates are left to each game.
SELECT e.*
FROM events e
WHERE CASE
    WHEN lower(kind) NOT IN ('tournament', 'league', 'mini', 'one_shot') THEN error('kind is tournament, league, mini or one_shot')
    WHEN lower(region) NOT IN (SELECT lower(r.region) FROM regions r) THEN error('region is one of those in the table regions')
    ELSE (kind IS NULL OR e.kind = lower(kind))
        AND (region IS NULL OR lower(e.region) = lower(region))
        AND (extra IS NULL OR contains(lower('|' || e.extras || '|'), lower('|' || extra || '|')))
END
