-- One row per event and breach of a rule that makes an event official.
-- rule: The rule's stable name.
-- detail: What is wrong, with the players or rounds concerned.
-- unrates: Whether the season leaves an event with this breach unrated.
SELECT season, event_id, event_name, rule, detail, list_contains(unrated, rule) AS unrates
FROM stage_breaches JOIN stage_events USING (event_n) JOIN stage_seasons USING (season)
ORDER BY event_n, rule, detail
