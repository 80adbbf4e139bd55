-- One row per season and faction, with its popularity and raw results. For win rates that are corrected for the players' skill, see faction_strength.
-- games: The number of the faction's games, not counting mirror games, byes, forfeits and games with a ringer.
-- mean_tp: The faction's mean TP in a game, including mirror games.
-- mean_op: The faction's mean OP in a game, including mirror games. Null if no game has OP.
-- mean_vp: The faction's mean VP in a game, including mirror games. Null if no game has VP.
-- event_wins: The number of the faction's first places in events that are over.
-- top_finishes: The number of the faction's top finishes in events that are over. A top finish is a place within the season's top_share, usually the top quarter, rounded up.
-- top_expected: The number of top finishes that the faction's entries would have if places were decided by chance alone. Null if it has no entry in an event that is over.
-- top_ratio: top_finishes / top_expected. Above 1, the faction finishes at the top more often than chance would give.
-- top_ratio_low: The lower end of the 95% interval of top_ratio. The interval is widened because the same players enter many events.
-- top_ratio_high: The upper end of the 95% interval of top_ratio.
-- undefeated_runs: The number of entries without a loss in events that are over. An entry needs at least the season's undefeated_games, usually 3.
WITH named AS (
    SELECT faction AS army, CASE WHEN $by_parent THEN parent_faction ELSE faction END AS faction FROM factions
), by_player AS (
    SELECT
        season, faction, player_id, count(*) FILTER (counts) AS n, sum(score * counts::INTEGER) AS score,
        count(*) FILTER (counts AND outcome = 'tie') AS ties, count(*) AS seats, count(op) AS with_op, count(vp) AS with_vp,
        sum(tp) AS tp, sum(op) AS op, sum(vp) AS vp
    FROM (
        SELECT season, own.faction, player_id, op, outcome, score, tp, vp, own.faction IS DISTINCT FROM other.faction AS counts
        FROM $results r
        JOIN named own ON own.army = r.faction
        LEFT JOIN named other ON other.army = r.opponent_faction
        WHERE $played
    )
    GROUP BY ALL
), played AS (
    SELECT
        season, faction, sum(n)::BIGINT AS games, (sum(score) - sum(ties) / 2)::BIGINT AS wins, sum(ties)::BIGINT AS ties,
        sum(tp) / sum(seats) AS mean_tp, sum(op) / sum(with_op) AS mean_op, sum(vp) / sum(with_vp) AS mean_vp,
        $effective_games AS effective
    FROM by_player
    GROUP BY ALL
), cut AS (
    SELECT event_id, ceil(top_share * players) AS last_top, undefeated_games,
        (count(*) FILTER (place <= ceil(top_share * players)) / players)::DECIMAL(18, 12) AS chance
    FROM standings JOIN events e USING (event_id, season) JOIN seasons USING (season)
    WHERE e.is_final
    GROUP BY event_id, top_share, players, undefeated_games
), entrants AS (
    SELECT
        season, named.faction, player_id, count(*) AS entries, count(chance) AS n, sum(chance) AS top_expected,
        count(*) FILTER (place = 1 AND is_final) AS event_wins, count(*) FILTER (place <= last_top)::DOUBLE AS score,
        count(*) FILTER (losses = 0 AND games >= undefeated_games) AS undefeated_runs
    FROM $standings s JOIN named ON named.army = s.faction LEFT JOIN cut USING (event_id)
    GROUP BY ALL
), entered AS (
    SELECT
        season, faction, sum(entries)::BIGINT AS entries, sum(n) AS finished, sum(top_expected)::DOUBLE AS top_expected,
        sum(event_wins)::BIGINT AS event_wins, sum(score)::BIGINT AS top_finishes,
        sum(undefeated_runs)::BIGINT AS undefeated_runs, $effective_games AS effective_entries
    FROM entrants
    GROUP BY ALL
), joined AS (
    SELECT *, (wins + ties / 2) / nullif(games, 0) AS win_rate, top_finishes / nullif(finished, 0) AS top_rate
    FROM entered FULL JOIN played USING (season, faction)
)
SELECT
    season, faction, coalesce(entries, 0) AS entries,
    coalesce(entries, 0) / sum(entries) OVER (PARTITION BY season) AS share,
    coalesce(games, 0) AS games, coalesce(wins, 0) AS wins, coalesce(ties, 0) AS ties,
    coalesce(games - wins - ties, 0) AS losses,
    win_rate, wilson(win_rate, effective, -1) AS win_rate_low, wilson(win_rate, effective, 1) AS win_rate_high,
    mean_tp, mean_op, mean_vp, coalesce(event_wins, 0) AS event_wins, coalesce(top_finishes, 0) AS top_finishes,
    top_expected, top_finishes / top_expected AS top_ratio,
    wilson(top_rate, effective_entries, -1) * finished / top_expected AS top_ratio_low,
    wilson(top_rate, effective_entries, 1) * finished / top_expected AS top_ratio_high,
    coalesce(undefeated_runs, 0) AS undefeated_runs
FROM joined
ORDER BY season, faction
