-- One row per season and faction played: its strength once its players' skill is allowed for.
-- games: Games played, without byes, forfeits and mirror games.
SELECT season, faction, games, adjusted_win_rate, adjusted_low, adjusted_high, flagged, verdict,
    unshrunk_win_rate, unshrunk_low, unshrunk_high, chance, verdict_code
FROM stage_fit_faction_strength
ORDER BY season, faction
