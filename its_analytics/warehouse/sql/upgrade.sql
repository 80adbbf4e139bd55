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
