SELECT event_id, rule, detail, unrates FROM audit WHERE season = $season ORDER BY event_id, unrates DESC, rule, detail
