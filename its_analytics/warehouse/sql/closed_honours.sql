-- One row per closed season, honour and player who held it when the season was closed.
-- provisional: True if the honour was provisional when the season was closed, as in the table honours.
-- player_id: The player who holds the honour. Null if the player is anonymous and we can no longer identify them, because their rating has changed.
-- differs: True if the season's rankings or honours have changed since it was closed.
SELECT season, honour, subject, player_id, coalesce(p.player_name, c.player_name) AS player_name, provisional, differs
FROM stage_closed_honours c LEFT JOIN players p USING (player_id)
ORDER BY season, n
