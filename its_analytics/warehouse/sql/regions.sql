-- One row per season and country that the season assigns to a region. One more row per season gives the region of all other countries.
-- region: The country's region: Spain, USA or International, unless the season file defines others.
-- country: The country's two-letter ISO 3166 code. Null in the row that stands for all other countries.
SELECT season, country, region FROM stage_regions
UNION ALL
SELECT season, NULL, other_region FROM stage_seasons
ORDER BY ALL
