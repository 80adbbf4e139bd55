-- One row per season and ranked player with at least one game. It shows the player's strength beside their rating.
-- strength_rank: The player's rank by strength.
-- strength: Our estimate of the player's skill, in rating points. It uses the OP of all games, and corrects for opponents, factions and first turns. An average player has the season's start_rating.
-- rating: The player's Elo rating, as in the table rankings.
-- world_rank: The player's rank by rating, as in the table rankings.
-- provisional: True if the player has fewer games than the season's provisional_games, usually 10.
SELECT
    season, rank() OVER (PARTITION BY season ORDER BY s.strength DESC) AS strength_rank, player_id, player_name, region, s.games,
    start_rating + rating_scale / ln(10) * strength AS strength,
    start_rating + rating_scale / ln(10) * strength_low AS strength_low,
    start_rating + rating_scale / ln(10) * strength_high AS strength_high,
    rating, world_rank, s.games < provisional_games AS provisional
FROM stage_fit_player_strength s JOIN seasons USING (season)
JOIN (SELECT season, player_id AS player, player_id, player_name, region, rating, world_rank FROM rankings) USING (season, player)
ORDER BY season, strength_rank, player_id
