SELECT season FROM seasons
WHERE season IN (SELECT season FROM standings WHERE player_id = ?)
ORDER BY start_date DESC
