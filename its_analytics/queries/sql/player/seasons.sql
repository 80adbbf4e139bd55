SELECT r.*, (
    SELECT list({'honour': honour, 'subject': subject} ORDER BY honour, subject)
    FROM ($honours) h WHERE h.season = r.season AND h.player_id = $player
) AS honours
FROM rankings r JOIN seasons USING (season)
WHERE player_id = $player
ORDER BY season <> $season, start_date DESC
