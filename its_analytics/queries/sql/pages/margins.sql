-- How many of each scenario's games ended at each margin. Margins that no game had are there too, so the axis has no gaps;
-- but not the odd ones, where the scoring knows none.
WITH played AS (
    SELECT scenario, abs(op_1 - op_2) AS margin, count(*) AS games FROM $played_games
    WHERE season = $season AND scenario IS NOT NULL AND op_1 IS NOT NULL GROUP BY ALL
), totals AS (
    SELECT scenario, sum(games)::BIGINT AS total FROM played GROUP BY ALL
)
SELECT scenario AS label, margin AS "column", coalesce(games, 0) AS games, total, coalesce(games, 0) / total AS share
FROM totals CROSS JOIN (SELECT unnest(range(0, max(margin) + 1, 2 - max(margin % 2))) AS margin FROM played) LEFT JOIN played USING (scenario, margin)
ORDER BY scenario, margin
