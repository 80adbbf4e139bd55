-- faction_scenario by parent faction, whose cells hold more games.
-- games: Games played, without byes, forfeits and games within the parent faction.
SELECT season, parent AS parent_faction, scenario, games, edge, edge_low, edge_high, flagged, chance, verdict, verdict_code
FROM stage_fit_parent_faction_scenario
ORDER BY season, parent_faction, scenario
