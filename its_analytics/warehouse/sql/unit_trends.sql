-- One row per season, faction, unit and month in which the faction has a known list.
-- entries: The number of entries in that month that bring the unit. If an entry has two lists, each list counts half.
-- faction_entries: The number of the faction's entries in that month that have a known list.
-- share: The share of the faction's entries that bring the unit, from 0 to 1: entries / faction_entries.
WITH brought AS ($brought), months AS (
    SELECT season, faction, month, round(sum(weight))::BIGINT AS faction_entries FROM brought GROUP BY ALL
), counted AS (
    SELECT season, faction, unit, month, round(sum(weight), 9) AS entries
    FROM brought JOIN (SELECT DISTINCT list_id, unit FROM list_units) USING (list_id) GROUP BY ALL
)
SELECT season, faction, unit, month, coalesce(entries, 0) AS entries, faction_entries, coalesce(entries, 0) / faction_entries AS share
FROM months JOIN (SELECT DISTINCT season, faction, unit FROM counted) USING (season, faction) LEFT JOIN counted USING (season, faction, unit, month)
ORDER BY season, faction, unit, month
