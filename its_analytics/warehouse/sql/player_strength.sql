-- One row per season and ranked player with a game: our estimate of their skill, beside the Elo rating of the rules.
-- strength_rank: The rank by strength.
-- strength: On the rating's scale, from OP margins, opponents, factions and first turns. The mean player has the start rating.
-- rating: The Elo rating, as in rankings.
-- world_rank: The rank by rating.
-- provisional: Whether it rests on fewer games than the season's provisional_games.
SELECT
    season, rank() OVER (PARTITION BY season ORDER BY s.strength DESC) AS strength_rank, player_id, player_name, region, s.games,
    start_rating + rating_scale / ln(10) * strength AS strength,
    start_rating + rating_scale / ln(10) * strength_low AS strength_low,
    start_rating + rating_scale / ln(10) * strength_high AS strength_high,
    rating, world_rank, s.games < provisional_games AS provisional
FROM stage_fit_player_strength s JOIN seasons USING (season)
JOIN (SELECT season, player_id AS player, player_id, player_name, region, rating, world_rank FROM rankings) USING (season, player)
ORDER BY season, strength_rank, player_id
