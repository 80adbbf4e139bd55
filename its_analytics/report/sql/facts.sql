-- The season's rules that pages quote, and how much data there is.
SELECT
    season AS id, name, source, start_rating, rating_scale, rating_update, provisional_games, lopsided_margin,
    events, games, simulated, entered.*, held.*, played.*
FROM seasons,
    (SELECT count(DISTINCT player_id) AS players FROM standings WHERE season = $season) entered,
    (
        SELECT
            strftime(min(start_date), '%-d %b %Y') AS first_day, strftime(max(end_date), '%-d %b %Y') AS last_day,
            count(*) FILTER (NOT is_rated) AS unrated, count(*) FILTER (NOT is_final) AS unfinished,
            count(*) FILTER (standings_only) AS tables_only
        FROM events WHERE season = $season
    ) held,
    (
        SELECT
            count(*) FILTER (faction_1 IS DISTINCT FROM faction_2) AS faction_games, count(scenario) AS scenario_games,
            count(first_turn) AS first_turn_games
        FROM games WHERE season = $season AND forfeit IS NULL
    ) played
WHERE season = $season
