SELECT r.* EXCLUDE (player_id), merit, medal
FROM ($record) r LEFT JOIN faction_ranks f ON (f.season, f.player_id, f.faction) = ($season, r.player_id, r.name)
ORDER BY games DESC, name
