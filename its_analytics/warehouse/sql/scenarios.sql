-- One row per season and scenario, listed or played. Features are null where the rules were not seen.
-- listed: Whether it is on the season's list.
-- name_es: The Spanish name.
-- name_fr: The French names, separated by |.
-- pack: its, direct_action, resilience_operations or league.
-- operation_types: In 2016: direct, special or joint, separated by |.
-- classified_objectives: The number of classified objectives.
-- uses_specialists: Whether it needs specialist troops.
-- exclusion_zone: Whether it has an exclusion zone.
-- suitable_for_reinforcements: Whether the book marks it as suited to Reinforcements.
-- tactical_support_options: The number of tactical support options.
-- retreat_ends_game: Whether a retreat ends the game.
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
