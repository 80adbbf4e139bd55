-- The events of which nothing is published, as all their games wait. A page shows no name from those games.
SELECT event_id, event_name, min(date) AS date, count(*) AS held_games
FROM held ANTI JOIN events USING (event_id)
WHERE season = $season AND event_id IS NOT NULL
GROUP BY event_id, event_name
ORDER BY event_id
