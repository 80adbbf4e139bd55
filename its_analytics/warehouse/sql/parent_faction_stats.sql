-- faction_stats with each sectorial counted under its parent.
-- faction: The parent faction.
-- games: Games played, without byes, forfeits and games within the parent faction.
SELECT * FROM faction_stats_where(by_parent := true)
