-- One row per season, faction and scenario that the faction played. The edge shows whether the scenario suits the faction. The adjusted win rate shows how often the faction wins in it.
-- games: The number of the faction's games, not counting mirror games, byes, forfeits and games with a ringer.
-- adjusted_win_rate: The faction's adjusted win rate in this scenario, from 0 to 1. It combines the faction's usual adjusted win rate with the edge. Null if there are too few games.
WITH by_player AS (
    SELECT season, faction, scenario, player_id, count(*) AS n, sum(score) AS score, count(*) FILTER (outcome = 'tie') AS ties
    FROM results
    WHERE faction IS DISTINCT FROM opponent_faction AND $played
    GROUP BY ALL
), raw AS (
    SELECT season, faction, scenario, $record FROM by_player GROUP BY ALL
)
SELECT
    season, faction, scenario, games, edge, edge_low, edge_high, flagged, chance, verdict, verdict_code,
    wins, tied AS ties, games - wins - tied AS losses, win_rate,
    wilson(win_rate, effective, -1) AS win_rate_low, wilson(win_rate, effective, 1) AS win_rate_high,
    adjusted_win_rate, adjusted_low, adjusted_high, favoured_flagged, favoured_chance, favoured_verdict, favoured_verdict_code
FROM stage_fit_faction_scenario JOIN raw USING (season, faction, scenario)
ORDER BY season, faction, scenario
