-- A checksum of all that each event holds, in the warehouse $db.
SELECT season, event_id, event_name, start_date, hash(season, kind, points, tier, extras, k, country, rounds, is_rated, played, placed) AS digest
FROM $db.events
LEFT JOIN (
    SELECT event_id, sum(hash(date, round, player_id, opponent_id, faction, scenario, op, vp, tp, outcome, is_forfeit, went_first)) AS played
    FROM $db.results GROUP BY event_id
) USING (event_id)
LEFT JOIN (
    SELECT event_id, sum(hash(player_id, place, faction, tp, op, vp)) AS placed FROM $db.standings GROUP BY event_id
) USING (event_id)
