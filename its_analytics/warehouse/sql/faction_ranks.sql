-- One row per season, player and faction entered: a medal that grows with every event. The formula is ours.
-- events: Rated events that are over, entered with the faction.
-- merit: Per event, 1 for entering and up to 2 for the share of the field left behind, unless the season's file differs.
-- medal: The highest rank whose merit is reached.
WITH placed AS (
    SELECT
        s.season, player_id, player_name, faction,
        coalesce((players - rank() OVER field - (count(*) OVER (PARTITION BY event_id, place) - 1) / 2) / nullif(players - 1, 0), 0) AS behind
    FROM standings s JOIN events e USING (event_id)
    WHERE e.is_final AND is_rated
    WINDOW field AS (PARTITION BY event_id ORDER BY place)
), earned AS (
    SELECT season, player_id, player_name, faction, count(*) AS events,
        round(sum((merit_for_entry + merit_for_placing * behind)::DECIMAL(24, 12)), 9)::DOUBLE AS merit
    FROM placed entrant JOIN stage_seasons USING (season)
    WHERE faction IS NOT NULL AND $not_banned
    GROUP BY ALL
)
SELECT earned.*, medal
FROM earned ASOF LEFT JOIN stage_ranks r ON r.season = earned.season AND earned.merit >= r.merit
ORDER BY earned.season, faction, earned.merit DESC, player_id
