-- Every played game, for the forecasts. Like the model, Elo forecasts from the ratings with which the day began.
WITH mornings AS (
    SELECT season, date, player_id, arg_min(rating_before, step) AS rating FROM rating_changes GROUP BY ALL
)
SELECT g.season, g.date, player_id_1 AS id_1, player_id_2 AS id_2, faction_1, faction_2, first_turn, score_1,
    scenario, $margin AS margin, (one.rating - two.rating) / rating_scale AS elo_lead
FROM $played_games g JOIN seasons USING (season)
LEFT JOIN mornings one ON (one.season, one.date, one.player_id) = (g.season, g.date, player_id_1)
LEFT JOIN mornings two ON (two.season, two.date, two.player_id) = (g.season, g.date, player_id_2)
ORDER BY game_id
