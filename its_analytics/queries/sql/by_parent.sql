-- After narrow.sql: each faction becomes its parent.
UPDATE temp.entries e SET faction = parent_faction FROM factions f WHERE f.faction = e.faction;
UPDATE temp.results r SET faction = parent_faction FROM factions f WHERE f.faction = r.faction;
UPDATE temp.results r SET opponent_faction = parent_faction FROM factions f WHERE f.faction = r.opponent_faction;
UPDATE temp.games g SET faction_1 = parent_faction FROM factions f WHERE f.faction = g.faction_1;
UPDATE temp.games g SET faction_2 = parent_faction FROM factions f WHERE f.faction = g.faction_2;
UPDATE temp.lists l SET faction = parent_faction FROM factions f WHERE f.faction = l.faction;
