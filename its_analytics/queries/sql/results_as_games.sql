-- Rows of our table `results` as games in the canonical layout. A game counts if either side's row is there.
WITH sides AS (
    SELECT *, row_number() OVER () AS n, if(starts_with(player_id, 'name:'), NULL, player_id) AS pin FROM stage_results
)
SELECT
    one.event_id, one.season::VARCHAR AS season, one.event_name AS event, one.date::DATE AS date, one.round, one.scenario, one.tier,
    if(max(one.date::DATE) OVER event - min(one.date::DATE) OVER event > 3, 'league', NULL) AS kind,
    one.player_name AS player_1, one.pin AS pin_1, one.country AS country_1, one.faction AS faction_1,
    if(one.is_bye, NULL, one.op) AS op_1, if(one.is_bye, NULL, one.vp) AS vp_1,
    if(one.is_bye, 'BYE', coalesce(two.player_name, regexp_replace(one.opponent_id, '^name:', ''))) AS player_2,
    if(starts_with(one.opponent_id, 'name:'), NULL, one.opponent_id) AS pin_2, two.country AS country_2,
    one.opponent_faction AS faction_2, one.opponent_op AS op_2, two.vp AS vp_2,
    CASE WHEN one.went_first THEN '1' WHEN NOT one.went_first THEN '2' END AS first_turn,
    CASE WHEN NOT one.is_forfeit THEN NULL WHEN one.outcome = 'win' THEN '2' WHEN two.outcome = 'loss' THEN 'both' ELSE '1' END AS forfeit,
    CASE WHEN one.op IS NULL AND NOT one.is_forfeit THEN CASE one.outcome WHEN 'win' THEN '1' WHEN 'loss' THEN '2' ELSE 'tie' END END AS winner
FROM sides one LEFT JOIN sides two ON two.game_id = one.game_id AND two.player_id = one.opponent_id
WHERE two.n IS NULL OR one.n < two.n
WINDOW event AS (PARTITION BY one.event_id)
ORDER BY one.n
