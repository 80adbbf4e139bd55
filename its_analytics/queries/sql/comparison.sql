SELECT
    $season AS season, $subject, $first AS first_selection, $second AS second_selection, first_games, second_games, first, second,
    difference, difference_low, difference_high, flagged, chance, verdict, verdict_code
FROM stage_comparison
ORDER BY flagged DESC, abs(chance - 0.5) DESC NULLS LAST, abs(difference) DESC, $subject
