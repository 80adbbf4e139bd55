-- One row per faction that we know, that a season file adds, or that appears in the results.
-- army_id: The faction's id in the Infinity Army app. Null if kind is own or unknown.
-- kind: The kind of faction: vanilla, sectorial, non_aligned or group. It is own if a season file adds the faction, and unknown if we do not recognise it.
-- editions: The editions of the game that have the faction, separated by |. Null if kind is own or unknown.
SELECT faction, parent_faction, army_id, kind, editions
FROM stage_factions
ORDER BY army_id NULLS LAST, faction
