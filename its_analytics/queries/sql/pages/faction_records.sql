-- Each faction's raw record in each scenario, without mirror games.
SELECT
    faction AS label, scenario AS "column", count(*) AS games, count(*) FILTER (outcome = 'win') AS wins,
    count(*) FILTER (outcome = 'tie') AS ties, count(*) FILTER (outcome = 'loss') AS losses, avg($score) AS raw,
    concat_ws('–', wins, ties, losses) AS record
FROM results
WHERE season = $season AND scenario IS NOT NULL AND faction IS NOT NULL AND faction IS DISTINCT FROM opponent_faction AND $played
GROUP BY faction, scenario
ORDER BY faction, games DESC, scenario
