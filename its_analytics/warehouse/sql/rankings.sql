-- One row per season and player who has a rated game or a place in a rated final table. Banned players are left out.
-- world_rank: The player's rank among all players. Players with equal ratings share a rank.
-- country: The player's two-letter country code. If none is given, it is the country where they played most events in the season. Null if that is unknown too.
-- rating: The player's Elo rating, not rounded.
-- peak: The player's highest rating in the season. It may be the starting rating.
-- games: The number of the player's rated games.
-- events: The number of the player's rated events.
-- provisional: True if the player has fewer games than the season's provisional_games, usually 10.
-- faction: The faction with which the player entered most events. If several are level, it is the one used last. Null if unknown.
-- last_played: The day of the player's last rated result.
-- region_rank: The player's rank within their region.
-- country_rank: The player's rank within their country. Null if country is null.
-- area_rank: The player's rank within their area. Null if area is null.
-- club_rank: The player's rank within their club. Null if club is null.
WITH ledger AS (
    SELECT
        season, player_id, arg_max(rating_after, step) AS rating, max(greatest(rating_before, rating_after)) AS peak,
        count(game_id) AS games, count(game_id) FILTER (score = 1) AS wins, count(game_id) FILTER (score = 0.5) AS ties,
        count(DISTINCT event_id) AS events, max(date) AS last_played
    FROM rating_changes
    WHERE as_of IS NULL OR date <= as_of::DATE
    GROUP BY ALL
), entries AS MATERIALIZED (
    SELECT s.season, player_id, s.faction, e.country, e.start_date
    FROM standings s JOIN events e USING (event_id)
    WHERE as_of IS NULL OR e.start_date <= as_of::DATE
), visited AS (
    SELECT season, player_id, country FROM entries WHERE country IS NOT NULL
    GROUP BY season, player_id, country
    QUALIFY row_number() OVER (PARTITION BY season, player_id ORDER BY count(*) DESC, min(start_date), country) = 1
), favourite AS (
    SELECT season, player_id, faction FROM entries WHERE faction IS NOT NULL
    GROUP BY season, player_id, faction
    QUALIFY row_number() OVER (PARTITION BY season, player_id ORDER BY count(*) DESC, max(start_date) DESC, faction) = 1
), given AS (
    -- A move in a later season must not redraw this one's regional lists.
    SELECT season, player_id, country FROM results WHERE country IS NOT NULL AND (as_of IS NULL OR date <= as_of::DATE)
    GROUP BY season, player_id, country
    QUALIFY row_number() OVER (PARTITION BY season, player_id ORDER BY max(date) DESC, country DESC) = 1
), located AS (
    SELECT
        l.*, p.player_name, p.club, p.area, f.faction,
        CASE WHEN p.country_listed THEN p.country ELSE coalesce(g.country, p.country, v.country) END AS country,
        round(l.rating, 9) AS level  -- ratings that are equal on paper can differ in their last bits
    FROM (FROM ledger entrant WHERE $not_banned) l JOIN players p USING (player_id)
    LEFT JOIN visited v USING (season, player_id)
    LEFT JOIN favourite f USING (season, player_id)
    LEFT JOIN given g USING (season, player_id)
), regioned AS (
    SELECT l.*, coalesce(own.region, other.region) AS region
    FROM located l
    LEFT JOIN regions own USING (season, country)
    JOIN regions other ON other.season = l.season AND other.country IS NULL
)
SELECT
    season, rank() OVER (PARTITION BY season ORDER BY level DESC) AS world_rank,
    player_id, player_name, country, region, rating, peak, r.games, wins, ties, r.games - wins - ties AS losses,
    r.events, r.games < provisional_games AS provisional, faction, last_played,
    rank() OVER (PARTITION BY season, region ORDER BY level DESC) AS region_rank,
    CASE WHEN country IS NOT NULL THEN rank() OVER (PARTITION BY season, country ORDER BY level DESC) END AS country_rank,
    club, area,
    CASE WHEN area IS NOT NULL THEN rank() OVER (PARTITION BY season, area ORDER BY level DESC) END AS area_rank,
    CASE WHEN club IS NOT NULL THEN rank() OVER (PARTITION BY season, club ORDER BY level DESC) END AS club_rank
FROM regioned r JOIN seasons USING (season)
ORDER BY season, world_rank, player_id
