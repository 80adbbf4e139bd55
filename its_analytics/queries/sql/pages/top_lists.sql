-- The best placed lists of each faction that the site may show.
SELECT
    l.faction, player_id, player_name, event_id, e.event_name, place, e.players,
    (SELECT list({'unit': unit, 'option': option, 'count': count} ORDER BY unit, option) FROM list_units u WHERE u.list_id = l.list_id) AS units
FROM lists l JOIN standings USING (event_id, player_id) JOIN events e USING (event_id)
WHERE l.season = $season AND is_public
QUALIFY row_number() OVER (PARTITION BY l.faction ORDER BY place / e.players, e.start_date DESC, list_id) <= 5
ORDER BY l.faction, place / e.players, e.start_date DESC, list_id
