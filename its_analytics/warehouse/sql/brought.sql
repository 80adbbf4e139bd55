-- Each list of an entry, with its share of that entry. A ringer has no entry.
SELECT
    l.season, l.faction, list_id, player_id, 1 / count(*) OVER (PARTITION BY event_id, player_id, l.faction) AS weight,
    strftime(e.start_date, '%Y-%m') AS month, e.is_final, e.is_final AND place <= ceil(top_share * e.players) AS is_top
FROM lists l JOIN standings USING (event_id, player_id) JOIN events e USING (event_id) JOIN seasons s ON s.season = l.season
WHERE l.faction IS NOT NULL
