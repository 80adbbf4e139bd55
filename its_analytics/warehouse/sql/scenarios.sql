-- One row per season and scenario that is on the season's list or was played. The columns from name_es on are null where we do not have the scenario's rules.
-- listed: True if the scenario is on the season's list.
-- name_es: The scenario's Spanish name.
-- name_fr: The scenario's French names, separated by |.
-- pack: The set of scenarios that it belongs to: its, direct_action, resilience_operations or league.
-- operation_types: The scenario's operation types in season 2016, separated by |: direct, special or joint.
-- classified_objectives: The number of classified objectives.
-- uses_specialists: True if the scenario needs specialist troops.
-- exclusion_zone: True if the scenario has an exclusion zone.
-- suitable_for_reinforcements: True if the rule book marks the scenario as suited to Reinforcements.
-- tactical_support_options: The number of tactical support options.
-- retreat_ends_game: True if a retreat ends the game.
SELECT
    season, scenario, l.listed IS NOT NULL AS listed, name_es, name_fr, pack, operation_types,
    classified_objectives::INTEGER AS classified_objectives,
    uses_specialists::BOOLEAN AS uses_specialists,
    exclusion_zone::BOOLEAN AS exclusion_zone,
    suitable_for_reinforcements::BOOLEAN AS suitable_for_reinforcements,
    tactical_support_options::INTEGER AS tactical_support_options,
    retreat_ends_game::BOOLEAN AS retreat_ends_game,
    main_kind
FROM (SELECT *, true AS listed FROM stage_scenarios) l
FULL JOIN (SELECT DISTINCT season, scenario FROM stage_games WHERE scenario IS NOT NULL) USING (season, scenario)
ORDER BY season, scenario
