-- One row per event and breach of a rule that makes an event official.
-- rule: The rule's stable name.
-- detail: What is wrong, with the players or rounds concerned.
-- unrates: Whether the season leaves an event with this breach unrated.
SELECT season, event_id, event_name, rule, detail, list_contains(unrated, rule) AS unrates
FROM stage_breaches JOIN stage_events USING (event_n) JOIN stage_seasons USING (season)
-- An event that is under way may still gain players, and rounds unless it states them. So those rules wait for its end.
-- Where the season leaves such events unrated, they apply at once: otherwise ratings would be given and then taken back.
WHERE is_final OR unrates OR CASE
    WHEN rule = 'too_few_players' THEN false
    WHEN rule IN ('too_few_rounds', 'rounds_below_guideline', 'extra_rounds') THEN stated_rounds IS NOT NULL
    ELSE true
END
ORDER BY event_n, rule, detail
