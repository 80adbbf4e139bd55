SELECT r.*, strength, strength_low, strength_high, (
    SELECT list({'honour': honour, 'subject': subject} ORDER BY honour, subject)
    FROM ($honours) h WHERE h.season = r.season AND h.player_id = $player
) AS honours
FROM rankings r JOIN seasons USING (season) LEFT JOIN player_strength USING (season, player_id)
WHERE player_id = $player
ORDER BY season <> $season, start_date DESC
