-- Lets today's queries read a warehouse of the first release, without a build: views in memory that go before its tables.
CREATE VIEW memory.games AS SELECT *, CASE sign(op_1 - op_2) WHEN 1 THEN 1 WHEN -1 THEN 2 END AS winner, false AS has_ringer, NULL::INTEGER AS cut FROM its.games;
CREATE VIEW memory.results AS SELECT *, false AS has_ringer FROM its.results;
CREATE VIEW memory.standings AS SELECT *, 0::BIGINT AS penalty FROM its.standings;
CREATE VIEW memory.players AS SELECT *, NULL::VARCHAR AS club, NULL::VARCHAR AS area, NULL::VARCHAR AS area_name FROM its.players;
CREATE VIEW memory.seasons AS SELECT *, 0::BIGINT AS min_games FROM its.seasons;
CREATE MACRO memory.rankings_as_of(as_of) AS TABLE
    SELECT *, NULL::VARCHAR AS club, NULL::VARCHAR AS area, NULL::BIGINT AS area_rank, NULL::BIGINT AS club_rank
    FROM its.rankings_as_of(as_of);
CREATE VIEW memory.rankings AS
    SELECT *, NULL::VARCHAR AS club, NULL::VARCHAR AS area, NULL::BIGINT AS area_rank, NULL::BIGINT AS club_rank FROM its.rankings;
CREATE VIEW memory.honours AS
    SELECT h.*, honour <> 'veteran' AND provisional AS provisional
    FROM its.honours h JOIN its.rankings USING (season, player_id)
    ORDER BY season, list_position(['overall_winner', 'regional_winner', 'best_of_faction', 'veteran'], honour), subject, player_id;
CREATE VIEW memory.closed_honours AS SELECT *, false AS differs FROM memory.honours LIMIT 0;
CREATE TABLE memory.ruled (
    season VARCHAR, event_id VARCHAR, player_id VARCHAR, player_name VARCHAR, is_theirs BOOLEAN, ruling VARCHAR,
    summary VARCHAR, reason VARCHAR, n INTEGER
);
CREATE VIEW memory.events AS SELECT *, NULL::VARCHAR AS edition FROM its.events;
CREATE TABLE memory.details (game_id BIGINT, player_id VARCHAR, name VARCHAR, value VARCHAR);
CREATE VIEW memory.faction_strength AS
    SELECT *, NULL::DOUBLE AS unshrunk_win_rate, NULL::DOUBLE AS unshrunk_low, NULL::DOUBLE AS unshrunk_high, NULL::DOUBLE AS chance
    FROM its.faction_strength;
CREATE VIEW memory.scenario_balance AS
    SELECT *, NULL::DOUBLE AS chance, NULL::DOUBLE AS skill_weight, NULL::DOUBLE AS skill_weight_low, NULL::DOUBLE AS skill_weight_high,
        false AS skill_flagged, NULL::DOUBLE AS skill_chance, NULL::VARCHAR AS skill_verdict
    FROM its.scenario_balance;
CREATE VIEW memory.faction_scenario AS SELECT *, NULL::DOUBLE AS chance, NULL::VARCHAR AS verdict FROM its.faction_scenario;
CREATE VIEW memory.parent_faction_scenario AS SELECT *, NULL::DOUBLE AS chance, NULL::VARCHAR AS verdict FROM its.parent_faction_scenario;
CREATE VIEW memory.adjusted_matchups AS SELECT *, NULL::DOUBLE AS chance, NULL::VARCHAR AS verdict FROM its.adjusted_matchups;
CREATE VIEW memory.scenario_stats AS
    SELECT *, its.wilson(tie_rate, games, -1) AS tie_low, its.wilson(tie_rate, games, 1) AS tie_high,
        its.wilson(lopsided_rate, games, -1) AS lopsided_low, its.wilson(lopsided_rate, games, 1) AS lopsided_high,
        its.wilson(favourite_win_rate, favourite_games, -1) AS favourite_low, its.wilson(favourite_win_rate, favourite_games, 1) AS favourite_high
    FROM (SELECT *, games AS scored_games FROM its.scenario_stats);
CREATE VIEW memory.scenario_kind_stats AS SELECT *, NULL::BIGINT AS favourite_games, games AS scored_games FROM its.scenario_kind_stats;
CREATE TABLE memory.balance_shifts (
    season VARCHAR, faction VARCHAR, date DATE, difference DOUBLE, difference_low DOUBLE, difference_high DOUBLE, flagged BOOLEAN,
    win_rate_before DOUBLE, win_rate_after DOUBLE, games_before BIGINT, games_after BIGINT, verdict VARCHAR
);
CREATE TABLE memory.monthly_strength (
    season VARCHAR, faction VARCHAR, month VARCHAR, games BIGINT, unshrunk_win_rate DOUBLE, unshrunk_low DOUBLE, unshrunk_high DOUBLE
);
CREATE TABLE memory.player_strength (
    season VARCHAR, strength_rank BIGINT, player_id VARCHAR, player_name VARCHAR, region VARCHAR, games BIGINT, strength DOUBLE,
    strength_low DOUBLE, strength_high DOUBLE, rating DOUBLE, world_rank BIGINT
);
CREATE TABLE memory.region_strength (
    season VARCHAR, region VARCHAR, players BIGINT, crossing_games BIGINT, strength DOUBLE, strength_low DOUBLE, strength_high DOUBLE,
    flagged BOOLEAN, chance DOUBLE, verdict VARCHAR
);
CREATE TABLE memory.pairings (
    season VARCHAR, event_id VARCHAR, event_name VARCHAR, date DATE, round INTEGER, rounds INTEGER, table_number INTEGER, scenario VARCHAR,
    player_id_1 VARCHAR, player_name_1 VARCHAR, faction_1 VARCHAR, player_id_2 VARCHAR, player_name_2 VARCHAR, faction_2 VARCHAR
);
CREATE TABLE memory.sentences (season VARCHAR, sentence VARCHAR, recipe VARCHAR);
CREATE VIEW memory.site AS SELECT NULL::VARCHAR AS title, 'en' AS language;
