-- One row per season and region with players. It compares the region's players with all players, using the games between players of different regions.
-- region: The region that the players belong to, wherever they played.
-- players: The number of the region's players who have at least one game.
-- crossing_games: The number of games that the region's players played against players of other regions.
-- strength: The mean strength of the region's players, in rating points. An average player has the season's start_rating. Null if crossing_games is under 10.
-- flagged: True if the interval from strength_low to strength_high does not include the season's start_rating.
-- chance: The probability that the region's players are stronger than the average player. Null if strength is null.
-- verdict: The verdict on the region's strength, in words.
SELECT
    season, region, players, s.games AS crossing_games,
    start_rating + rating_scale / ln(10) * strength AS strength,
    start_rating + rating_scale / ln(10) * strength_low AS strength_low,
    start_rating + rating_scale / ln(10) * strength_high AS strength_high,
    flagged, chance, verdict, verdict_code
FROM stage_fit_region_strength s JOIN seasons USING (season)
ORDER BY season, region
