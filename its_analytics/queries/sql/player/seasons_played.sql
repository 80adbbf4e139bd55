SELECT season FROM seasons
WHERE season IN (SELECT season FROM standings WHERE player_id = $player UNION SELECT season FROM results WHERE player_id = $player)
ORDER BY start_date DESC
