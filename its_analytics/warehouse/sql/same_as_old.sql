-- Whether this build has the files and the players of the old warehouse, and changes no event and no rating.
SELECT NOT EXISTS (FROM its.internal.changes)
    AND (SELECT list((file, sha256) ORDER BY file) FROM its.source_files WHERE sha256 NOTNULL)
        = (SELECT list((file, sha256) ORDER BY file) FROM old.source_files WHERE sha256 NOTNULL)
    AND (SELECT list((player_id, player_name) ORDER BY player_id) FROM its.players)
        = (SELECT list((player_id, player_name) ORDER BY player_id) FROM old.players)
