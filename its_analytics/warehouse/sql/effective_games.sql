-- Over rows that each hold one player's `n` results and their summed `score`: as many independent results as tell as much.
-- The design effect is that of errors clustered by player, and at least 1. Those cannot see how far a few players are
-- from the rest, so for that share it is taken that one player's results correlate by 0.1.
(sum(n) / (
    greatest(1, (sum(score * score) * sum(n) ** 2 - 2 * sum(score) * sum(n) * sum(score * n) + sum(score) ** 2 * sum(n * n))
        / nullif(sum(n) * sum(score) * (sum(n) - sum(score)), 0))
    + 0.1 * sum(n * n) / nullif(sum(n), 0) ** 2 * (sum(n * n) / nullif(sum(n), 0) - 1)
))
