-- Each faction against each other, raw beside adjusted.
SELECT m.*, a.* EXCLUDE (season, faction, opponent_faction, games)
FROM matchups m LEFT JOIN adjusted_matchups a USING (season, faction, opponent_faction)
WHERE season = $season AND ($faction IS NULL OR faction = $faction)
ORDER BY m.games DESC, faction, opponent_faction
