-- A player who does not begin at the usual rating has a first line, of step 0, that says why.
SELECT c.*, p.player_name AS opponent_name, op, opponent_op
FROM (FROM rating_changes WHERE player_id = $player AND season = $season) c
LEFT JOIN players p ON p.player_id = c.opponent_id
LEFT JOIN (SELECT game_id, op, opponent_op FROM results WHERE player_id = $player AND season = $season) USING (game_id)
UNION ALL BY NAME
SELECT
    season, 0 AS step, start_date AS date, player_id, player_name, start_rating AS rating_before,
    rating - start_rating AS change, rating AS rating_after,
    coalesce('Carried over from season ' || from_season, 'Listed in starting_ratings.csv') AS event_name
FROM starting_ratings s JOIN (SELECT season, start_date, start_rating FROM seasons) USING (season)
WHERE player_id = $player AND season = $season
ORDER BY step
