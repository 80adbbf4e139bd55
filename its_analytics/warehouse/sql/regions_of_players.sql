-- Each entrant's region: that of the rankings, and for the unranked that of their country.
SELECT season, player_id, coalesce(r.region, own.region, other.region) AS region
FROM (SELECT DISTINCT season, player_id FROM standings) s
JOIN players p USING (player_id)
LEFT JOIN rankings r USING (season, player_id)
LEFT JOIN (SELECT season AS of_season, country, region FROM regions) own ON own.of_season = s.season AND own.country = p.country
JOIN (SELECT season, region FROM regions WHERE country IS NULL) other USING (season)
