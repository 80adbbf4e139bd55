-- One row per player with a result.
-- pin: The player's PIN. Null if the player has none, or is anonymous.
-- country: The player's two-letter country code from players.csv, or otherwise the latest one in the results. Null if none is given.
-- country_listed: True if the player's country comes from players.csv.
-- anonymous: True if the player's name and PIN are hidden.
-- area_name: The name of the player's area. Null if area is null.
SELECT id AS player_id, name AS player_name, pin, country, listed_country IS NOT NULL AS country_listed, anonymous,
    club, area, area_name
FROM stage_players
ORDER BY player_id
