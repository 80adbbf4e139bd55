-- One row per season, faction and unit that appears in the faction's army lists. It shows how popular the unit is, and whether it helps to win.
-- entries: The number of entries that bring the unit. If an entry has two lists, each list counts half.
-- faction_entries: The number of the faction's entries that have a known list.
-- faction_players: The number of different players who entered with the faction and have a known list.
-- share: The share of the faction's entries that bring the unit, from 0 to 1: entries / faction_entries.
-- top_entries: The number of the faction's entries that have a known list and a top finish. A top finish is a place within the season's top_share, usually the top quarter, of an event that is over.
-- top_share: The share of top_entries that bring the unit, from 0 to 1. Null if top_entries is 0.
-- games: The number of games in which the unit was in one of the player's lists, including mirror games.
-- win_rate: The raw win rate with the unit, from 0 to 1. A game counts half if only one of the player's two lists has the unit. Null if games is 0.
-- edge: How much higher the faction's win rate is with the unit than without it, corrected for skill: 0.05 means 5 points. We keep it close to 0 when games are few. If it is null, verdict says why.
WITH brought AS ($brought), copies AS (
    SELECT list_id, unit, sum(count) AS copies FROM list_units GROUP BY ALL
), fields AS (
    SELECT season, faction, round(sum(weight))::BIGINT AS faction_entries, round(sum(weight * is_top::INTEGER))::BIGINT AS top_entries,
        count(DISTINCT player_id) AS faction_players
    FROM brought GROUP BY ALL
), popular AS (
    SELECT
        season, faction, unit, round(sum(weight), 9) AS entries, round(sum(weight * copies) / sum(weight), 9) AS mean_count,
        round(sum(weight * is_top::INTEGER), 9) AS at_top
    FROM brought JOIN copies USING (list_id) GROUP BY ALL
), played AS (
    SELECT
        r.season, faction, unit, count(DISTINCT (game_id, player_id)) AS games, round(sum(weight * score) / sum(weight), 9) AS win_rate
    FROM results r JOIN game_lists USING (game_id, player_id) JOIN copies USING (list_id)
    WHERE $played GROUP BY ALL
)
SELECT
    season, faction, unit, entries, faction_entries, entries / faction_entries AS share, mean_count, top_entries,
    at_top / nullif(top_entries, 0) AS top_share, coalesce(p.games, 0) AS games, win_rate, edge, edge_low, edge_high,
    coalesce(flagged, false) AS flagged, chance, coalesce(verdict, 'too few games (0)') AS verdict,
    coalesce(verdict_code, 'too_few_games') AS verdict_code, faction_players
FROM popular JOIN fields USING (season, faction) LEFT JOIN played p USING (season, faction, unit)
LEFT JOIN stage_fit_unit_stats USING (season, faction, unit)
ORDER BY season, faction, share DESC, unit
