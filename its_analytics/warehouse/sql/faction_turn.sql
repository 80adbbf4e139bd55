-- One row per season, faction and turn (first or second). The edge shows whether the turn suits the faction. The adjusted win rate shows how often the faction wins with it.
-- went_first: True in the row for the faction's games with the first turn, and false in the row for those with the second.
-- games: The number of the faction's games, not counting mirror games, byes, forfeits and games with a ringer.
-- adjusted_win_rate: The faction's adjusted win rate when it has this turn, from 0 to 1. Null if there are too few games.
-- edge: How much more the faction gains from this turn than factions do in general: 0.05 means 5 points of win rate. Null if there are too few games.
WITH by_player AS (
    SELECT season, faction, went_first, player_id, count(*) AS n, sum(score) AS score, count(*) FILTER (outcome = 'tie') AS ties
    FROM results
    WHERE faction IS DISTINCT FROM opponent_faction AND $played
    GROUP BY ALL
), raw AS (
    SELECT season, faction, went_first, $record FROM by_player GROUP BY ALL
)
SELECT
    season, faction, went_first, games, edge, edge_low, edge_high, flagged, chance, verdict, verdict_code,
    wins, tied AS ties, games - wins - tied AS losses, win_rate,
    wilson(win_rate, effective, -1) AS win_rate_low, wilson(win_rate, effective, 1) AS win_rate_high,
    adjusted_win_rate, adjusted_low, adjusted_high, favoured_flagged, favoured_chance, favoured_verdict, favoured_verdict_code
FROM stage_fit_faction_turn JOIN raw USING (season, faction, went_first)
ORDER BY season, faction, went_first DESC
