-- One row per season, faction and opposing faction, with raw results. Each matchup has two rows, one for each faction. Mirror games are left out.
-- mean_margin: The faction's OP minus the opponent's OP, as a mean over the games. Null if no game has OP.
WITH by_player AS (
    SELECT
        season, faction, opponent_faction, player_id, count(*) AS n, sum(score) AS score,
        count(*) FILTER (outcome = 'tie') AS ties, count(op) AS with_op, sum(op - opponent_op) AS margin
    FROM $results
    WHERE faction <> opponent_faction AND $played
    GROUP BY ALL
), met AS (
    SELECT
        season, faction, opponent_faction, sum(n)::BIGINT AS games, (sum(score) - sum(ties) / 2)::BIGINT AS wins,
        sum(ties)::BIGINT AS ties, sum(score) / sum(n) AS win_rate, sum(margin) / sum(with_op) AS mean_margin,
        $effective_games AS one_way
    FROM by_player
    GROUP BY ALL
), clustered AS (
    -- The players of both sides repeat, and each side adds its own excess of variance.
    SELECT own.*, 1 / (1 / own.one_way + 1 / other.one_way - 1 / own.games) AS effective
    FROM met own JOIN met other
    ON other.season = own.season AND other.faction = own.opponent_faction AND other.opponent_faction = own.faction
)
SELECT
    season, faction, opponent_faction, games, wins, ties, games - wins - ties AS losses, win_rate,
    wilson(win_rate, effective, -1) AS win_rate_low, wilson(win_rate, effective, 1) AS win_rate_high, mean_margin
FROM clustered
ORDER BY season, faction, opponent_faction
