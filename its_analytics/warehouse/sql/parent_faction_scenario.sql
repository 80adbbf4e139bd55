-- One row per season, parent faction and scenario that it played. It has the edges of faction_scenario, with each faction counted under its parent, so each row has more games.
-- games: The number of the parent faction's games, not counting games between two of its own factions, byes, forfeits and games with a ringer.
SELECT season, parent AS parent_faction, scenario, games, edge, edge_low, edge_high, flagged, chance, verdict, verdict_code
FROM stage_fit_parent_faction_scenario
ORDER BY season, parent_faction, scenario
