-- The events with games to play that were paired within a week of the latest result, or later.
SELECT season, event_id, event_name, max(round) AS round FROM pairings
GROUP BY ALL HAVING max(date) >= coalesce((SELECT max(end_date) - 7 FROM events), max(date))
ORDER BY max(date) DESC, event_id LIMIT 5
