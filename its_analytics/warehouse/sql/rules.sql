-- One row per season with events: its rules at this build. It is not part of the public tables.
-- rules: The season file's keys, complete, as JSON.
SELECT season, rules FROM stage_rules ORDER BY season
