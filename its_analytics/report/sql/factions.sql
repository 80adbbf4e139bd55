-- Each faction, raw beside adjusted.
SELECT
    faction AS label, parent_faction, entries, share, s.games, wins, ties, losses,
    win_rate AS raw, win_rate_low AS raw_low, win_rate_high AS raw_high,
    adjusted_win_rate AS value, adjusted_low AS low, adjusted_high AS high, coalesce(flagged, false) AS flagged, verdict,
    abs(adjusted_win_rate - 0.5) AS effect,
    mean_op, event_wins, top_finishes, top_expected, undefeated_runs
FROM faction_stats s LEFT JOIN faction_strength USING (season, faction) LEFT JOIN factions USING (faction)
WHERE season = $season
ORDER BY lower(faction), faction
