SELECT player_id, honour, subject, provisional FROM ($honours)
WHERE season = $season AND player_id IN (SELECT player_id FROM standings WHERE season = $season)
 ORDER BY player_id, honour = 'veteran', honour = 'best_of_faction', honour, subject
