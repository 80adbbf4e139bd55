SELECT parent_faction AS label, scenario AS "column", games, edge AS value, edge_low AS low, edge_high AS high, flagged, verdict_code
FROM parent_faction_scenario WHERE season = $season ORDER BY parent_faction, scenario
