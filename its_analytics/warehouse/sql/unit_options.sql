-- One row per season, faction, unit and option that is in its lists.
-- entries: The entries that bring it. An entry with two lists counts half for each.
-- share: Its share of the faction's entries with a known list.
-- mean_count: How many a list has, if it has any.
WITH brought AS ($brought)
SELECT
    b.season, faction, unit, option, round(sum(weight), 9) AS entries, round(sum(weight) / any_value(whole), 9) AS share,
    round(sum(weight * count) / sum(weight), 9) AS mean_count
FROM (SELECT *, sum(weight) OVER (PARTITION BY season, faction) AS whole FROM brought) b JOIN list_units USING (list_id)
GROUP BY b.season, faction, unit, option
ORDER BY b.season, faction, unit, share DESC, option
