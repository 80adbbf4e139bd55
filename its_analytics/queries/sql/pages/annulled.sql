-- The events that are annulled. They have no page of their own.
SELECT DISTINCT '' AS key, summary, reason FROM ruled WHERE ruling = 'annul' AND is_theirs IS NULL AND season = $season ORDER BY ALL
