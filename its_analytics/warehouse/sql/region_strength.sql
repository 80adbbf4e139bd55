-- One row per season and region with players: how they compare with all players, by the games that cross.
-- region: The players' own region, not where they played.
-- players: Its players with a game.
-- crossing_games: Their games against players of other regions.
-- strength: The mean strength of its players, on the rating's scale; null where too few games cross.
-- flagged: Whether the interval leaves out the start rating, which the mean player has.
SELECT
    season, region, players, s.games AS crossing_games,
    start_rating + rating_scale / ln(10) * strength AS strength,
    start_rating + rating_scale / ln(10) * strength_low AS strength_low,
    start_rating + rating_scale / ln(10) * strength_high AS strength_high,
    flagged, chance, verdict, verdict_code
FROM stage_fit_region_strength s JOIN seasons USING (season)
ORDER BY season, region
