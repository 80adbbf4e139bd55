-- A checksum of all that the files say of each event, in the warehouse $db. What a season's rules make of it is left out,
-- and so is a K or a tier in the seasons whose rules have changed. $id is the function that gives a player's id today.
SELECT season, event_id, event_name, start_date,
    hash(season, kind, points, extras, country, rounds, played, placed, if(season IN (FROM new_rules), NULL, hash(tier, k, is_rated, ranked))) AS digest
FROM $db.events
LEFT JOIN (
    SELECT event_id, sum(hash(date, round, $id(player_id), $id(opponent_id), faction, scenario, op, vp, outcome, is_forfeit, went_first)) AS played
    FROM $db.results GROUP BY event_id
) USING (event_id)
LEFT JOIN (
    SELECT event_id, sum(hash($id(player_id), place, faction, tp, op, vp)) AS ranked,
        sum(hash($id(player_id), place, faction, tp, op, vp)) FILTER (opponents_op IS NULL) AS placed
    FROM $db.standings GROUP BY event_id
) USING (event_id)
