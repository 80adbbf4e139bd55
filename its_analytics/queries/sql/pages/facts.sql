-- The season's rules that pages quote, and how much data there is.
SELECT
    season AS id, name, source, start_rating, rating_scale, rating_update, provisional_games, lopsided_margin,
    events, games, simulated, min_games,
    season IN (SELECT season FROM closed_honours) AS is_closed, season IN (SELECT season FROM closed_honours WHERE differs) AS closed_differs,
    (SELECT count(*) FROM held WHERE coalesce(season = $season, true)) AS held_games,
    season IN (SELECT season FROM starting_ratings) AS has_own_starts, season IN (SELECT season FROM qualifiers) AS has_seats,
    entered.*, dated.*, played.*
FROM seasons,
    (SELECT count(DISTINCT player_id) AS players FROM ($entrants)) entered,
    (
        SELECT
            min(start_date)::VARCHAR AS first_day, max(end_date)::VARCHAR AS last_day,
            count(*) FILTER (NOT is_rated) AS unrated, count(*) FILTER (NOT is_final) AS unfinished,
            count(*) FILTER (standings_only) AS tables_only
        FROM events WHERE season = $season
    ) dated,
    (
        SELECT
            count(*) FILTER (faction_1 IS DISTINCT FROM faction_2) AS faction_games, count(scenario) AS scenario_games,
            count(first_turn) AS first_turn_games
        FROM $played_games WHERE season = $season
    ) played
WHERE season = $season
