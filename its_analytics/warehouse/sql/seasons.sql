-- One row per season whose rules are known, with or without games.
-- name: The season's name.
-- start_date: Its first day.
-- end_date: Its last day.
-- source: Where its rules come from, and what is assumed.
-- max_op: The most OP that a player can score.
-- start_rating: The rating at its start, but for the players in starting_ratings.
-- rating_scale: The rating gap at which the odds are 10 to 1.
-- rating_update: When ratings move: after each round, or by event.
-- provisional_games: A rating is provisional below this many games.
-- lopsided_margin: The margin in OP from which a game is lopsided.
-- top_share: The share of an event's field that counts as its top finishers.
-- undefeated_games: The fewest games that make an undefeated run.
-- overall_winner: Whether it has an overall winner beside the regional ones.
-- min_games: The fewest rated games of a winner or a faction's best player; 0 for no such rule.
-- events: The number of its events.
-- simulated: Whether any of its results are simulated.
SELECT
    season, name, s.start_date, s.end_date, source, max_op, start_rating, rating_scale, rating_update,
    provisional_games, lopsided_margin, top_share, undefeated_games, overall_winner,
    coalesce(events, 0) AS events, coalesce(games, 0)::BIGINT AS games, coalesce(simulated, false) AS simulated, min_games
FROM stage_seasons s
LEFT JOIN (
    SELECT season, count(*) AS events, sum(games) AS games, bool_or(simulated) AS simulated FROM stage_events GROUP BY season
) USING (season)
ORDER BY s.start_date, season
