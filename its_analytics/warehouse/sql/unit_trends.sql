-- One row per season, faction, unit and month in which the faction has a known list.
-- month: The month in which the event began, as 2025-03.
-- entries: The month's entries that bring it. An entry with two lists counts half for each.
-- faction_entries: The faction's entries with a known list in that month.
-- share: entries / faction_entries.
WITH brought AS ($brought), months AS (
    SELECT season, faction, month, round(sum(weight))::BIGINT AS faction_entries FROM brought GROUP BY ALL
), counted AS (
    SELECT season, faction, unit, month, round(sum(weight), 9) AS entries
    FROM brought JOIN (SELECT DISTINCT list_id, unit FROM list_units) USING (list_id) GROUP BY ALL
)
SELECT season, faction, unit, month, coalesce(entries, 0) AS entries, faction_entries, coalesce(entries, 0) / faction_entries AS share
FROM months JOIN (SELECT DISTINCT season, faction, unit FROM counted) USING (season, faction) LEFT JOIN counted USING (season, faction, unit, month)
ORDER BY season, faction, unit, month
