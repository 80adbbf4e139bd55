-- One end of the 95% Wilson interval for a rate p over n games: side is -1 or 1.
CREATE MACRO wilson(p, n, side) AS least(1, greatest(0,
    (p + 3.841458820694124 / (2 * n) + side * sqrt(3.841458820694124 * (p * (1 - p) / n + 3.841458820694124 / (4 * n * n))))
    / (1 + 3.841458820694124 / n)
)) + 0 * p;  -- least and greatest skip nulls; without games there is no interval

CREATE MACRO score_of(op, against) AS (1 + sign(op - against))::DOUBLE / 2;

-- Nothing of ours uses these two, but analysts' files may.
CREATE MACRO games_in_words(games) AS format('{:,}', games) || CASE games WHEN 1 THEN ' game' ELSE ' games' END;

CREATE MACRO rate_in_words(rate, low, high, games) AS
    printf('%.0f%% (%.0f to %.0f), %s', 100 * rate, 100 * low, 100 * high, games_in_words(games));
