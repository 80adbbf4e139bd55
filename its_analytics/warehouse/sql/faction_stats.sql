-- One row per season and faction. These are raw figures: faction_strength allows for the players' skill.
-- games: Games played, without byes, forfeits and mirror games.
-- mean_tp: Mean TP per game, mirror games included.
-- mean_op: Mean OP per game, mirror games included.
-- mean_vp: Mean VP per game where written, mirror games included.
-- event_wins: First places in events that are over.
-- top_finishes: Places in the top quarter, rounded up, of events that are over.
-- top_expected: The top finishes that its entries would have by chance.
-- top_ratio: top_finishes / top_expected: above 1 it is over-represented at the top.
-- top_ratio_low: The lower end of that ratio's 95% interval, which allows for repeat players.
-- top_ratio_high: The upper end of that ratio's 95% interval.
-- undefeated_runs: Entries of 3 games or more, in events that are over, without a loss.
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
