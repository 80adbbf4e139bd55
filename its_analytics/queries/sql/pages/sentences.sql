SELECT DISTINCT sentence, recipe FROM sentences WHERE coalesce(season = $season, true) ORDER BY ALL
