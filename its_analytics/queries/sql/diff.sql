SELECT *, rating_after - rating_before AS rating_change FROM internal.changes
ORDER BY change NOT IN ('rules', 'starting_ratings', 'ruling'), date IS NULL, date, round(abs(rating_change), 9) DESC NULLS LAST, season, rank_after, rank_before, name, player_id, detail
