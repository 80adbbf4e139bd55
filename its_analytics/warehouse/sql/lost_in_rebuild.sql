-- What the old warehouse was built from and the new one lacks: the names of events that have lost a game or a place,
-- and of files other than results that are gone. A file that was only renamed, or only edited, is not gone.
WITH lost_results AS (
    SELECT event_id FROM (
        SELECT event_id, id_now(player_id), id_now(opponent_id) FROM old.results
        EXCEPT ALL SELECT event_id, player_id, opponent_id FROM its.results
    )
    UNION
    SELECT event_id FROM (
        SELECT event_id, id_now(player_id) FROM old.standings
        EXCEPT SELECT event_id, player_id FROM its.standings
    )
)
SELECT event_name AS name FROM old.events SEMI JOIN lost_results USING (event_id)
UNION
SELECT file FROM old.source_files o
WHERE role NOT IN ('results', 'passed over')
    AND NOT EXISTS (FROM its.source_files n WHERE n.file = o.file OR n.sha256 = o.sha256)
ORDER BY name
