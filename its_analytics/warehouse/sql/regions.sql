-- One row per season and country that has a region of its own, and one, without a country, for everyone else.
SELECT season, country, region FROM stage_regions
UNION ALL
SELECT season, NULL, other_region FROM stage_seasons
ORDER BY ALL
