-- One row per faction: the shipped ones, those of the user's seasons, and unknown ones as written.
-- army_id: The id in Infinity Army; null for others.
-- kind: vanilla, sectorial, non_aligned or group; own for a season file's; else unknown.
-- editions: The editions that have it, separated by |.
SELECT faction, parent_faction, army_id, kind, editions
FROM stage_factions
ORDER BY army_id NULLS LAST, faction
