-- Each faction, raw beside adjusted.
SELECT s.*, adjusted_win_rate, adjusted_low, adjusted_high, flagged, verdict
FROM $raw s LEFT JOIN (FROM faction_strength WHERE $adjusted) USING (season, faction)
WHERE season = $season
ORDER BY $order DESC NULLS LAST, win_rate DESC NULLS LAST, faction
