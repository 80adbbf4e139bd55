-- The record in played games of the players for whom $$whose holds, split by the column $$by.
SELECT
    player_id, $by AS name, count(*) AS games, count(*) FILTER (outcome = 'win') AS wins, count(*) FILTER (outcome = 'tie') AS ties,
    count(*) FILTER (outcome = 'loss') AS losses, avg(score) AS win_rate, avg(op) AS mean_op
FROM results
WHERE season = $season AND $whose AND $played AND name IS NOT NULL
GROUP BY player_id, name
