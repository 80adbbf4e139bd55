-- One row per army list, unit and option.
-- count: The number of copies of the unit with this option in the list.
-- points: The cost of all those copies together, in army points. Null if unknown.
SELECT season, list_id, unit, option, sum(count)::BIGINT AS count, if(count(points) = count(*), sum(points), NULL)::BIGINT AS points
FROM stage_list_units
GROUP BY season, list_id, unit, option
ORDER BY list_id, unit, option
