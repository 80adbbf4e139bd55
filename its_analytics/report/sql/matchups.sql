-- Each faction against each other, raw beside adjusted.
SELECT
    faction AS label, opponent_faction AS "column", m.games, win_rate AS raw, win_rate_low AS raw_low, win_rate_high AS raw_high,
    adjusted_win_rate AS value, adjusted_low AS low, adjusted_high AS high, coalesce(edge, 0) AS edge, coalesce(flagged, false) AS flagged
FROM matchups m LEFT JOIN adjusted_matchups USING (season, faction, opponent_faction)
WHERE season = $season
ORDER BY faction, opponent_faction
