-- One row per season and parent faction. It has the columns of faction_stats, with each faction counted under its parent.
-- faction: The name of the parent faction.
-- games: The number of the parent faction's games, not counting games between two of its own factions, byes, forfeits and games with a ringer.
SELECT * FROM faction_stats_where(by_parent := true)
