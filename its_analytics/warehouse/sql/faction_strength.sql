-- One row per season and faction that was played, with its win rate corrected for the players' skill.
-- games: The number of the faction's games, not counting mirror games, byes, forfeits and games with a ringer.
-- flagged: True if the interval from adjusted_low to adjusted_high does not include 50%.
-- chance: The probability that the faction's true adjusted win rate is above 50%. Null if adjusted_win_rate is null.
-- verdict: The verdict on the adjusted win rate, in words.
SELECT season, faction, games, adjusted_win_rate, adjusted_low, adjusted_high, flagged, verdict,
    unshrunk_win_rate, unshrunk_low, unshrunk_high, chance, verdict_code
FROM stage_fit_faction_strength
ORDER BY season, faction
