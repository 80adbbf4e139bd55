-- One row per season, scenario and way to earn OP in it.
-- objective: What earns the points. Model-written.
-- op_each: The OP each time.
-- op_max: The most OP from it.
-- scored: When it is scored: each_round, end_of_game or any.
-- role: main rows add up to 10; an alternative excludes a main row; a bonus pays only up to 10.
SELECT season, scenario, objective, op_each::INTEGER AS op_each, op_max::INTEGER AS op_max, "when" AS scored, role
FROM stage_objectives
