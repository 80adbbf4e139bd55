-- The ledger comes after the results, as the audit of those decides which events are rated.
UPDATE results r SET rating_before = own.rating_before, opponent_rating_before = other.rating_before
FROM rating_changes own JOIN rating_changes other ON other.game_id = own.game_id AND other.player_id = own.opponent_id
WHERE r.game_id = own.game_id AND r.player_id = own.player_id
