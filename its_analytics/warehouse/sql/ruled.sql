-- One row per ruling that changes results, and player whom it concerns. It is not part of the public tables.
-- is_theirs: True if the ruling names the player, and false if it only affects their games.
-- ruling: annul, ban, ringer or penalty.
-- summary: A sentence that says what the ruling does.
-- reason: The keeper's reason for the ruling.
-- n: The ruling's position in the files.
WITH concerned AS (
    SELECT n, player_id FROM stage_rulings
    UNION SELECT n, unnest(players) FROM stage_rulings
    UNION SELECT n, opponent_id FROM stage_rulings JOIN results USING (event_id, player_id) WHERE ruling = 'ringer'
)
SELECT season, event_id, c.player_id, coalesce(player_name, if(c.player_id = r.player_id, who, NULL)) AS player_name,
    c.player_id = r.player_id AS is_theirs, ruling, summary, reason, n::INTEGER AS n
FROM stage_rulings r JOIN concerned c USING (n)
LEFT JOIN players p ON p.player_id = c.player_id  -- a player whose only game is annulled is in no other table
WHERE summary IS NOT NULL AND ruling <> 'same'  -- the site would publish a real name beside its nickname
ORDER BY n, c.player_id
