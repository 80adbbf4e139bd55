SELECT faction AS label, scenario AS "column", scenario, games, edge AS value, edge_low AS low, edge_high AS high, flagged, chance
FROM faction_scenario WHERE season = $season ORDER BY faction, scenario
