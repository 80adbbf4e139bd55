-- For each season, the number of players whose listed starting rating differs from the last build's.
-- Only players who are in both builds count, as a new player's starting rating is no change.
SELECT season, count(*)
FROM (SELECT DISTINCT season, id_now(player_id) AS player_id FROM old.standings)
SEMI JOIN its.standings USING (season, player_id)
LEFT JOIN (
    SELECT season, id_now(player_id) AS player_id, rating AS old_rating FROM old.starting_ratings WHERE source = 'listed'
) USING (season, player_id)
LEFT JOIN (
    SELECT season, player_id, rating AS new_rating FROM its.starting_ratings WHERE source = 'listed'
) USING (season, player_id)
WHERE old_rating IS DISTINCT FROM new_rating
GROUP BY season
ORDER BY season
