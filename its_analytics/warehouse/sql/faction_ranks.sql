-- One row per season, player and faction with which the player entered an event. Players earn merit in each event, and merit earns medals. The formula is our own, and is not official.
-- events: The number of events that the player entered with the faction. Only rated events that are over count.
-- merit: The player's total merit with the faction. An event gives 1, plus 2 × the share of the other players who finished lower. The season file can change both numbers.
-- medal: The highest medal that the merit earns, such as Bronze or Gold. Null if it earns none.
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
