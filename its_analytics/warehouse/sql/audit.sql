-- One row for each way in which an event breaks the rules for official events.
-- rule: The name of the rule that is broken, such as too_few_players.
-- detail: A description of what is wrong, with the players or rounds concerned.
-- unrates: True if the season does not rate events that break this rule.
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
