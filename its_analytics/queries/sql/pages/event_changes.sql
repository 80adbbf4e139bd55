-- The rating points that each player won or lost in each event. Decimals add up the same in any order.
SELECT event_id, player_id, sum(change::DECIMAL(18, 9))::DOUBLE AS change
FROM rating_changes WHERE season = $season GROUP BY ALL
