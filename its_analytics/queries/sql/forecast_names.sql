-- The names by whose positions the forecasts number things, and the last game's day and season.
WITH played AS MATERIALIZED (
    SELECT season, date, player_id_1, player_id_2, faction_1, faction_2, scenario, game_id FROM $played_games
)
SELECT
    (SELECT list(id ORDER BY id) FROM (SELECT player_id_1 AS id FROM played UNION SELECT player_id_2 FROM played)) AS players,
    (SELECT list(name ORDER BY name) FROM (SELECT faction_1 AS name FROM played UNION SELECT faction_2 FROM played) WHERE name NOTNULL) AS factions,
    (SELECT list(DISTINCT scenario ORDER BY scenario) FROM played WHERE scenario NOTNULL) AS scenarios,
    (SELECT list(DISTINCT season ORDER BY season) FROM played) AS seasons,
    max(date) AS last_day, arg_max(season, game_id) AS last_season
FROM played
