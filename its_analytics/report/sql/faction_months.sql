SELECT faction AS label, part AS month, entries, share, sum(entries) OVER (PARTITION BY part)::BIGINT AS total
FROM faction_trends WHERE season = $season AND split = 'month' AND entries > 0 ORDER BY faction, part
