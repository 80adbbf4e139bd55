SELECT faction, parent_faction FROM factions SEMI JOIN (FROM faction_stats WHERE season = $season) USING (faction)
