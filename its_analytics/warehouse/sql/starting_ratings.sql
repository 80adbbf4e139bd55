-- One row per season and player who has a starting rating of their own. All other players begin at the season's start_rating.
-- rating: The rating with which the player begins the season.
-- source: Where the rating comes from: listed means starting_ratings.csv, and carried means that part of the previous season's rating is carried over.
-- from_season: The season from which the rating is carried over. Null if source is listed.
SELECT season, player_id, player_name, rating, source, from_season
FROM stage_starts JOIN players USING (player_id)
ORDER BY season, player_id
