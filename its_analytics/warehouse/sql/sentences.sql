-- One row per sentence of the audit or on a ruling, for the site's other languages. It is not part of the public tables.
-- sentence: In English.
-- recipe: Its phrase and its fields, as JSON.
SELECT season, detail AS sentence, recipe FROM stage_breaches JOIN stage_events USING (event_n)
UNION SELECT season, summary, recipe FROM stage_rulings WHERE summary IS NOT NULL AND ruling <> 'same'
ORDER BY ALL
