SELECT player_id, faction, medal FROM faction_ranks WHERE season = $season ORDER BY player_id, faction
