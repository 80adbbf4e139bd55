-- One row per season, honour and holder, as the season stands. Players who are level share an honour.
-- honour: overall_winner, regional_winner, best_of_faction or veteran.
-- subject: The region or the faction; for a veteran, the first season played.
-- provisional: Whether the holder's rating is provisional, in a season that asks for no least number of games.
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
