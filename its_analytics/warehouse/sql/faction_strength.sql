-- One row per season and faction played: its strength once its players' skill is allowed for.
-- games: Games played, without byes, forfeits and mirror games.
SELECT season, faction, games, adjusted_win_rate, adjusted_low, adjusted_high, flagged,
    CASE
        WHEN adjusted_win_rate IS NULL THEN 'too few games (' || format('{:,}', games) || ')'
        WHEN NOT flagged THEN 'no edge shown in ' || games_in_words(games)
            || CASE WHEN adjusted_low > 0.5 THEN ', though it leans strong' WHEN adjusted_high < 0.5 THEN ', though it leans weak' ELSE '' END
        ELSE if(adjusted_win_rate > 0.5, 'strong: ', 'weak: ') || rate_in_words(adjusted_win_rate, adjusted_low, adjusted_high, games)
    END AS verdict
FROM stage_fit_factions
ORDER BY season, faction
