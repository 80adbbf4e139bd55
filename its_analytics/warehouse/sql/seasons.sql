-- One row per season whose rules we know, whether or not it has games.
-- name: The season's name.
-- start_date: The season's first day.
-- end_date: The season's last day.
-- source: Where the season's rules come from, and what we had to assume.
-- max_op: The most OP that a player can score in one game.
-- start_rating: The rating with which players begin the season. The table starting_ratings lists the exceptions.
-- rating_scale: The lead in rating points at which a player's expected odds of winning are 10 to 1.
-- rating_update: Which ratings a game's expected score uses. With round, they are those just before the game. With event, they are those at the start of that day of the event.
-- provisional_games: A rating is provisional while the player has fewer games than this.
-- lopsided_margin: A game counts as lopsided if it is won by at least this many OP.
-- top_share: The share of an event's players who count as top finishers, from 0 to 1.
-- undefeated_games: The number of games that an entry needs to count in faction_stats.undefeated_runs.
-- overall_winner: True if the season has an overall winner as well as regional winners.
-- min_games: The number of rated games that a player needs for any honour other than veteran. It is 0 if there is no minimum.
-- events: The number of events in the season.
-- simulated: True if any of the season's results are simulated.
SELECT
    season, name, s.start_date, s.end_date, source, max_op, start_rating, rating_scale, rating_update,
    provisional_games, lopsided_margin, top_share, undefeated_games, overall_winner,
    coalesce(events, 0) AS events, coalesce(games, 0)::BIGINT AS games, coalesce(simulated, false) AS simulated, min_games
FROM stage_seasons s
LEFT JOIN (
    SELECT season, count(*) AS events, sum(games) AS games, bool_or(simulated) AS simulated FROM stage_events GROUP BY season
) USING (season)
ORDER BY s.start_date, season
