-- One row per season and player who does not begin it at the season's start_rating.
-- rating: The rating with which they begin.
-- source: listed, if starting_ratings.csv gives it; carried, if it is a share of last season's.
-- from_season: The season from which it is carried.
SELECT season, player_id, player_name, rating, source, from_season
FROM stage_starts JOIN players USING (player_id)
ORDER BY season, player_id
