-- One row per season, faction and unit that is in its lists: how popular it is, and whether it shows an edge.
-- entries: The entries that bring it. An entry with two lists counts half for each.
-- faction_entries: The faction's entries with a known list.
-- faction_players: The players of those entries.
-- share: entries / faction_entries.
-- mean_count: How many a list has, if it has any.
-- top_entries: The faction's entries with a known list that finished in the top quarter of an event that is over.
-- top_share: The share of those that bring it; null without any.
-- games: Games in which it was in a list of the player, mirror games included.
-- win_rate: The raw win rate in those. A game counts half if only one of two lists has it.
-- edge: Win rate gained with it, beyond the faction and the players' skill, shrunk toward 0. Null if it cannot be judged.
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
