-- One row per closed season, honour and holder, as it was closed.
-- honour: overall_winner, regional_winner, best_of_faction or veteran.
-- subject: The region or the faction; for a veteran, the first season played.
-- provisional: Whether the holder's rating was provisional, in a season that asked for no least number of games.
-- player_id: The holder; null for an anonymous one whose rating has since changed.
-- differs: Whether the season's list or honours are now other than when it was closed.
SELECT season, honour, subject, player_id, coalesce(p.player_name, c.player_name) AS player_name, provisional, differs
FROM stage_closed_honours c LEFT JOIN players p USING (player_id)
ORDER BY season, n
