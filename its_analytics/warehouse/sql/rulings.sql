-- One row per row of rulings.csv, with what it matched. Names are withheld where an anonymous player is concerned.
-- ruling: same, different, keep, annul, ban, decline, ringer or penalty.
-- event: The event, as written.
-- date: The date, as written.
-- round: The round, as written.
-- player: The player, as written.
-- other: The other player, as written.
-- value: The value, as written.
-- reason: Why.
-- matched: Whether it matched anything. One that does not is a warning.
-- season: The season that it bears on; null if it bears on all.
-- event_id: The event that it matched. One that is annulled is in no other table.
-- player_id: The player that it matched; after `same`, the one who stays.
-- other_id: The other player that it matched; for an annulled game, the opponent.
-- games: The games that it annuls.
-- summary: What it does to players or results, in words.
SELECT
    ruling, event, date, round, player, other, value, reason,
    matched, season, event_id, player_id, other_id, games, summary, source_file, source_row
FROM stage_rulings
