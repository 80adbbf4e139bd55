-- One row per season, faction and opposing faction, from both sides. Mirror games are left out.
-- mean_margin: The mean of the faction's OP less the opponent's.
WITH met AS (
    SELECT
        season, faction, opponent_faction, count(*) AS games, count(*) FILTER (outcome = 'win') AS wins,
        count(*) FILTER (outcome = 'tie') AS ties, count(*) FILTER (outcome = 'loss') AS losses,
        avg($score) AS win_rate, avg(op - opponent_op) AS mean_margin
    FROM results_where($filters)
    WHERE faction <> opponent_faction AND $played
    GROUP BY ALL
)
SELECT * EXCLUDE (mean_margin), wilson(win_rate, games, -1) AS win_rate_low, wilson(win_rate, games, 1) AS win_rate_high, mean_margin
FROM met
ORDER BY season, faction, opponent_faction
