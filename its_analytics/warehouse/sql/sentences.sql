-- One row per sentence about the audit or a ruling, so that the site can show it in other languages. It is not part of the public tables.
-- sentence: The sentence in English.
-- recipe: The sentence's phrase and fields as JSON, from which it can be written in another language.
SELECT season, detail AS sentence, recipe FROM stage_breaches JOIN stage_events USING (event_n)
UNION SELECT season, summary, recipe FROM stage_rulings WHERE summary IS NOT NULL AND ruling <> 'same'
ORDER BY ALL
