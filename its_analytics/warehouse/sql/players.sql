-- One row per player with a result.
-- pin: The ITS PIN; null if there is none, or if the player is anonymous.
-- country: The country given for the player: in players.csv, else last in the results.
-- country_listed: Whether players.csv gives that country.
-- anonymous: Whether name and PIN are withheld.
-- area_name: The name of that area.
SELECT id AS player_id, name AS player_name, pin, country, listed_country IS NOT NULL AS country_listed, anonymous,
    club, area, area_name
FROM stage_players
ORDER BY player_id
