-- One row per season, scenario and objective. An objective is one way to score OP.
-- objective: What a player must do to score. The descriptions are model-written.
-- op_each: The OP that a player scores each time they achieve the objective.
-- op_max: The most OP that a player can score from the objective in one game.
-- scored: When the objective is scored: each_round, end_of_game or any.
-- role: One of main, alternative or bonus. The main objectives add up to 10 OP. An alternative is scored instead of a main objective. A bonus cannot take a player above 10 OP.
SELECT season, scenario, objective, op_each::INTEGER AS op_each, op_max::INTEGER AS op_max, "when" AS scored, role
FROM stage_objectives
