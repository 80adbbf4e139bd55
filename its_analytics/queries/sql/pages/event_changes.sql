-- The rating points that each player won or lost in each event. Decimals add up the same in any order.
SELECT event_id, player_id, round(sum(change::DECIMAL(18, 6)), 2)::DOUBLE AS change
FROM rating_changes WHERE season = $season GROUP BY ALL
