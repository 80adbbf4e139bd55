-- Each faction against each other, raw beside adjusted.
SELECT m.*, a.* EXCLUDE (season, faction, opponent_faction, games)
FROM $raw m LEFT JOIN (FROM adjusted_matchups WHERE $adjusted) a USING (season, faction, opponent_faction)
WHERE season = $season AND ($faction IS NULL OR faction = $faction)
ORDER BY m.games DESC, faction, opponent_faction
