SELECT
    faction AS label, scenario AS "column", scenario, games, edge AS value, edge_low AS low, edge_high AS high, flagged, verdict_code,
    concat_ws('–', wins, ties, losses) AS record, win_rate, adjusted_win_rate
FROM faction_scenario WHERE season = $season ORDER BY faction, games DESC, scenario
