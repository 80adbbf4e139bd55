-- One row per season, faction, unit and option that appears in the faction's army lists.
-- entries: The number of entries that bring the unit with this option. If an entry has two lists, each list counts half.
-- share: The share of the faction's entries that bring the unit with this option, from 0 to 1. Only entries with a known list count.
-- mean_count: The mean number of copies of the unit with this option, in the lists that have at least one.
WITH brought AS ($brought)
SELECT
    b.season, faction, unit, option, round(sum(weight), 9) AS entries, round(sum(weight) / any_value(whole), 9) AS share,
    round(sum(weight * count) / sum(weight), 9) AS mean_count
FROM (SELECT *, sum(weight) OVER (PARTITION BY season, faction) AS whole FROM brought) b JOIN list_units USING (list_id)
GROUP BY b.season, faction, unit, option
ORDER BY b.season, faction, unit, share DESC, option
