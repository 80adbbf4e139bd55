-- Scenarios pooled by the kind of objective that pays most.
SELECT replace(main_kind, '_', ' ') AS kind, scenarios, games, first_turn_win_rate, lopsided_rate, tie_rate, favourite_win_rate
FROM scenario_kind_stats WHERE season = $season ORDER BY kind
