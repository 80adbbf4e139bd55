-- One row per season, faction and scenario that it played.
-- games: Games played, without byes, forfeits and mirror games.
SELECT season, faction, scenario, games, edge, edge_low, edge_high, flagged, chance, verdict
FROM stage_fit_faction_scenario
ORDER BY season, faction, scenario
