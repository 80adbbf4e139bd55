-- One row per season and country that has a region of its own, and one, without a country, for everyone else.
-- region: Spain, USA or International, unless the season's file has others.
SELECT season, country, region FROM stage_regions
UNION ALL
SELECT season, NULL, other_region FROM stage_seasons
ORDER BY ALL
