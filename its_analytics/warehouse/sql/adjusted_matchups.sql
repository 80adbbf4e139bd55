-- One row per season, faction and opposing faction that it met, once skill is allowed for. favoured_verdict says who is favoured, and verdict whether that is more than their strengths explain.
-- adjusted_win_rate: The expected score against an equally skilled opponent with that faction; null with too few games.
-- edge: Win rate gained in this matchup beyond the two factions' usual strength, shrunk toward 0.
-- flagged: Whether the edge's interval leaves out 0. The win rate's may leave out 50% just for the factions' strength.
SELECT season, faction, opponent AS opponent_faction, games, adjusted_win_rate, adjusted_low, adjusted_high,
    edge, edge_low, edge_high, flagged, chance, verdict, verdict_code,
    favoured_flagged, favoured_chance, favoured_verdict, favoured_verdict_code
FROM stage_fit_adjusted_matchups
ORDER BY season, faction, opponent_faction
