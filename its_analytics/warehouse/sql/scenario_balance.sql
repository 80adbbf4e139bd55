-- One row per season and scenario played: what the first turn is worth once skill and factions are allowed for, and how much skill decides.
-- first_turn_win_rate: The adjusted score with the first turn, between equal players and factions; null with too few games. In scenario_stats that name is raw.
-- first_turn_low: The lower end of its 95% interval.
-- first_turn_high: The upper end of its 95% interval.
-- skill_weight: How much a lead in skill counts here: 1 is the season's usual, and 0 a lottery. Null with too few games.
-- skill_weight_low: The lower end of its 95% interval.
-- skill_weight_high: The upper end of its 95% interval.
-- skill_flagged: Whether that interval leaves out 1.
-- skill_chance: The chance that the skill weight is above 1.
-- skill_verdict: That finding in words.
SELECT
    season, scenario, t.games AS first_turn_games, first_turn_win_rate, first_turn_low, first_turn_high, flagged, verdict, t.chance,
    skill_weight, skill_weight_low, skill_weight_high, skill_flagged, w.chance AS skill_chance, skill_verdict
FROM stage_fit_first_turns t JOIN stage_fit_skill_weights w USING (season, scenario)
ORDER BY season, scenario
