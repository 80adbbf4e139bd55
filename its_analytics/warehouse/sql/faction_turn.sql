-- One row per season, faction and turn that it had. verdict is about the edge, and favoured_verdict about the adjusted win rate.
-- went_first: Whether the faction had the first turn.
-- games: Games played, without byes, forfeits and mirror games.
-- adjusted_win_rate: The faction's adjusted win rate with this turn.
-- edge: Win rate gained from this turn, beyond what it gives every faction; null with too few games.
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
