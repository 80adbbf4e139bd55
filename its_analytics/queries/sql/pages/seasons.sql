-- The seasons that share a scenario with this one, the latest first.
SELECT season, name, simulated FROM seasons
WHERE season IN (
    SELECT season FROM scenario_stats WHERE scenario IN (SELECT scenario FROM scenario_stats WHERE season = $season)
)
ORDER BY start_date DESC, season
