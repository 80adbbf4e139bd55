-- The games that the models learn from. A game's month is that in which its event began, as in faction_trends.
SELECT
    game_id, season, event_id, date, strftime(e.start_date, '%Y-%m') AS month, round, player_id_1, player_id_2, faction_1, faction_2,
    scenario, first_turn, score_1, $margin AS margin, rating_scale / ln(10) AS points_per_log_odds, $part AS part
FROM $played_games JOIN seasons USING (season) JOIN (SELECT event_id, start_date FROM events) e USING (event_id)
WHERE $seasons
ORDER BY game_id
