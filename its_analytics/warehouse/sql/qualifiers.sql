-- One row per season and seat. If more players are level than there are seats left, each of those players has a row.
-- seat: The seat's number, from 1. Players who are tied for the last seats all have the number of the first of those seats.
-- player_id: The player who holds the seat. Null if nobody holds it yet.
-- reason: A sentence that says why the player holds the seat, or why it is empty.
-- source: What decides who gets the seat: an event, a ranking or a table from data/sql. The value is event, ranking or table.
-- source_name: The name of the event, ranking or table that decides who gets the seat.
-- part: The region, country or area that the seat is for. Null unless each of them has its own seats.
-- place: The player's place in the event, ranking or table. Null if the seat is empty.
-- passed_down: True if a better-placed player was skipped, because they already have a seat, are banned, declined or have too few events.
-- is_tied: True if more players are level than there are seats left. The keeper must then decide.
-- is_final: True if further results can no longer change who holds the seat.
-- next_in_line: The name of the player who would get the next seat from the same source. Level players are separated by commas. Null if nobody is left.
SELECT
    season, seat, player_id, player_name, reason, source, source_name, part, place, passed_down, is_tied, is_final, next_in_line
FROM stage_qualifiers
