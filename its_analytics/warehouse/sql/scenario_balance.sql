-- One row per season and scenario that was played. It shows how much the first turn helps, and how much the players' skill matters.
-- first_turn_win_rate: The expected win rate of the player with the first turn, if skill and factions are equal, from 0 to 1. Null if there are too few games. In scenario_stats, the column of this name is raw.
-- skill_weight: How much it helps to be the more skilled player. It is 1 in a typical scenario, and 0 if skill makes no difference. Null if there are too few games.
-- skill_weight_low: The lower end of the 95% interval of skill_weight.
-- skill_weight_high: The upper end of the 95% interval of skill_weight.
-- skill_flagged: True if the interval from skill_weight_low to skill_weight_high does not include 1.
-- skill_chance: The probability that skill matters more here than in a typical scenario. Null if skill_weight is null.
-- skill_verdict: The verdict on skill_weight, in words.
-- skill_verdict_code: The column skill_verdict as a code, such as above, probably_below or no_edge.
-- difference: How much more the first turn helps here than in the season's typical scenario: 0.05 means 5 points of win rate. Null if there are too few games to compare.
-- difference_low: The lower end of the 95% interval of difference.
-- difference_high: The upper end of the 95% interval of difference.
-- difference_flagged: True if the interval from difference_low to difference_high does not include 0.
-- difference_chance: The probability that the first turn helps more here than in a typical scenario. Null if difference is null.
-- difference_verdict: The verdict on the difference from a typical scenario, in words.
-- difference_verdict_code: The column difference_verdict as a code, such as above, probably_below or no_edge.
-- flagged: True if the interval from first_turn_low to first_turn_high does not include 50%.
-- chance: The probability that the first turn is an advantage in this scenario. Null if first_turn_win_rate is null.
-- verdict: The verdict on the first turn in this scenario, in words.
SELECT
    season, scenario, t.games AS first_turn_games, first_turn_win_rate, first_turn_low, first_turn_high, flagged, verdict, chance,
    skill_weight, skill_weight_low, skill_weight_high, skill_flagged, skill_chance, skill_verdict, verdict_code, skill_verdict_code,
    difference, difference_low, difference_high, difference_flagged, difference_chance, difference_verdict, difference_verdict_code
FROM stage_fit_first_turns t JOIN stage_fit_skill_weights w USING (season, scenario)
ORDER BY season, scenario
