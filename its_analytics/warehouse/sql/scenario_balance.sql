-- One row per season and scenario played: what the first turn is worth once skill and factions are allowed for, and how much skill decides.
-- first_turn_win_rate: The adjusted score with the first turn, between equal players and factions; null with too few games. In scenario_stats that name is raw.
-- first_turn_low: The lower end of its 95% interval.
-- first_turn_high: The upper end of its 95% interval.
-- skill_weight: How much a lead in skill counts here: 1 is the typical scenario, and 0 a lottery. Null with too few games.
-- skill_weight_low: The lower end of its 95% interval.
-- skill_weight_high: The upper end of its 95% interval.
-- skill_flagged: Whether that interval leaves out 1.
-- skill_chance: The chance that the skill weight is above 1.
-- skill_verdict: That finding in words.
-- skill_verdict_code: That finding as a code, like verdict_code.
-- difference: first_turn_win_rate, less that of the season's typical scenario.
-- difference_low: The lower end of its 95% interval.
-- difference_high: The upper end of its 95% interval.
-- difference_flagged: Whether that interval leaves out 0, so that this scenario differs from the others.
-- difference_chance: The chance that the difference is above 0.
-- difference_verdict: That finding in words.
-- difference_verdict_code: That finding as a code, like verdict_code.
SELECT
    season, scenario, t.games AS first_turn_games, first_turn_win_rate, first_turn_low, first_turn_high, flagged, verdict, chance,
    skill_weight, skill_weight_low, skill_weight_high, skill_flagged, skill_chance, skill_verdict, verdict_code, skill_verdict_code,
    difference, difference_low, difference_high, difference_flagged, difference_chance, difference_verdict, difference_verdict_code
FROM stage_fit_first_turns t JOIN stage_fit_skill_weights w USING (season, scenario)
ORDER BY season, scenario
