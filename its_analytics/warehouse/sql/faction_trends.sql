-- A faction's popularity and raw win rate in each month and in each country. There is one row per season, faction and month, and one per season, faction and country.
-- split: What the row is for: month or country. Always filter on this column, or a sum counts games twice.
-- part: The month in which the event began, such as 2025-03, or the code of the country where it was held.
-- share: The faction's share of the entries in that month or country, from 0 to 1. Entries with an unknown faction are left out.
-- games: The number of the faction's games, not counting mirror games, byes, forfeits and games with a ringer.
WITH parts AS (
    SELECT event_id, 'month' AS split, strftime(start_date, '%Y-%m') AS part FROM events
    UNION ALL
    SELECT event_id, 'country', country FROM events WHERE country IS NOT NULL
), entered AS (
    SELECT season, split, part, faction, count(*) AS entries
    FROM $entries JOIN parts USING (event_id)
    WHERE faction IS NOT NULL
    GROUP BY ALL
), by_player AS (
    SELECT season, split, part, faction, player_id, count(*) AS n, sum(score) AS score
    FROM results JOIN parts USING (event_id)
    WHERE faction IS NOT NULL AND faction IS DISTINCT FROM opponent_faction AND $played
    GROUP BY ALL
), played AS (
    SELECT season, split, part, faction, sum(n)::BIGINT AS games, sum(score) / sum(n) AS win_rate, $effective_games AS effective
    FROM by_player
    GROUP BY ALL
)
SELECT
    season, split, part, faction, coalesce(entries, 0) AS entries,
    coalesce(entries, 0) / sum(entries) OVER (PARTITION BY season, split, part) AS share,
    coalesce(games, 0) AS games, win_rate,
    wilson(win_rate, effective, -1) AS win_rate_low, wilson(win_rate, effective, 1) AS win_rate_high
FROM entered FULL JOIN played USING (season, split, part, faction)
ORDER BY season, split, part, faction
