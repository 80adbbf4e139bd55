-- One row per army list, unit and option.
-- count: How many the list has.
-- points: What they cost together; null if unknown.
SELECT season, list_id, unit, option, sum(count)::BIGINT AS count, if(count(points) = count(*), sum(points), NULL)::BIGINT AS points
FROM stage_list_units
GROUP BY season, list_id, unit, option
ORDER BY list_id, unit, option
