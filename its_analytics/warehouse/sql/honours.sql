-- One row per season, honour and player who holds it on the current results. Players who are level share an honour.
-- provisional: True if the holder's rating is provisional. It is always false for a veteran, and in a season whose min_games is above 0.
WITH eligible AS (
    SELECT r.*, overall_winner FROM rankings r JOIN seasons USING (season) WHERE r.games >= min_games
), best AS (
    -- Ours: the highest rated of those whose main faction it is; failing those, of all who entered with it.
    SELECT season, f.faction, player_id
    FROM faction_ranks f JOIN eligible r USING (season, player_id)
    QUALIFY rank() OVER (PARTITION BY season, f.faction ORDER BY f.faction = r.faction DESC, world_rank) = 1
), careers AS (
    SELECT season, player_id, start_date, first(season) OVER career AS first_season, first(start_date) OVER career AS first_date
    FROM rankings JOIN seasons USING (season)
    WINDOW career AS (PARTITION BY player_id ORDER BY start_date, season)
), held AS (
    SELECT season, 1 AS precedence, 'overall_winner' AS honour, NULL AS subject, player_id
    FROM (FROM eligible WHERE overall_winner QUALIFY rank() OVER (PARTITION BY season ORDER BY world_rank) = 1)
    UNION ALL SELECT season, 2, 'regional_winner', region, player_id
    FROM (FROM eligible QUALIFY rank() OVER (PARTITION BY season, region ORDER BY world_rank) = 1)
    UNION ALL SELECT season, 3, 'best_of_faction', faction, player_id FROM best
    UNION ALL SELECT season, 4, 'veteran', first_season, player_id FROM careers WHERE first_date < start_date
)
SELECT season, honour, subject, player_id, player_name, provisional AND min_games = 0 AND honour <> 'veteran' AS provisional
FROM held JOIN rankings USING (season, player_id) JOIN seasons USING (season)
ORDER BY season, precedence, subject, player_id
