-- One row per season, faction and opposing faction, corrected for the players' skill. The adjusted win rate shows which faction is favoured. The edge shows whether the matchup differs from what their usual win rates predict.
-- adjusted_win_rate: The faction's expected win rate against an equally skilled player of opponent_faction, from 0 to 1. Null if there are too few games.
-- edge: How much the win rate in this matchup is above what the two factions' usual win rates predict: 0.05 means 5 points. We keep it close to 0 when games are few. Null if there are too few games.
SELECT season, faction, opponent AS opponent_faction, games, adjusted_win_rate, adjusted_low, adjusted_high,
    edge, edge_low, edge_high, flagged, chance, verdict, verdict_code,
    favoured_flagged, favoured_chance, favoured_verdict, favoured_verdict_code
FROM stage_fit_adjusted_matchups
ORDER BY season, faction, opponent_faction
