-- One row per season and seat that its rules give. Each player who is level for the last seats has a row.
-- seat: The seat's number. Level players share the first that they compete for.
-- player_id: Who holds it; null if nobody does yet.
-- reason: Why, in words.
-- source: event, ranking or table: the kind of list that fills it.
-- source_name: That event, ranking or table.
-- part: The region, the country or the area, if each has seats of its own.
-- place: The player's place in that list.
-- passed_down: Whether somebody ahead already has a seat, is banned, declines or has too few events.
-- is_tied: Whether more players are level than there are seats left. The keeper must then decide.
-- is_final: Whether it can no longer change by results.
-- next_in_line: Who would get a seat of this list next.
SELECT
    season, seat, player_id, player_name, reason, source, source_name, part, place, passed_down, is_tied, is_final, next_in_line
FROM stage_qualifiers
