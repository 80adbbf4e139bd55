-- Over rows that each hold one player's `n` results, their summed `score` and their `ties`: the record of them all.
(sum(score) - sum(ties) / 2)::BIGINT AS wins, sum(ties)::BIGINT AS tied, sum(score) / sum(n) AS win_rate
