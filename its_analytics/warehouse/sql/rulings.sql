-- One row per ruling in rulings.csv, with the event and the players that it applies to. The names of anonymous players are hidden.
-- ruling: The kind of ruling: same, different, keep, annul, ban, decline, ringer or penalty.
-- event: The event, as written in rulings.csv.
-- date: The date, as written in rulings.csv.
-- round: The round, as written in rulings.csv.
-- player: The player, as written in rulings.csv.
-- other: The other player, as written in rulings.csv.
-- value: The value, as written in rulings.csv.
-- reason: The keeper's reason for the ruling.
-- matched: True if the ruling applies to something in the raw files. If it does not, the build gives a warning.
-- season: The season that the ruling applies to. Null if it applies to all seasons.
-- event_id: The event that the ruling applies to. An annulled event appears in no other table.
-- player_id: The player whom the ruling applies to. For a `same` ruling, it is the id that is kept.
-- other_id: The id of the other player in the ruling. For an annulled game, it is the opponent.
-- games: The number of games that the ruling annuls.
-- summary: A sentence that says what the ruling changes in the players or the results. Null if there is no such change.
SELECT
    ruling, event, date, round, player, other, value, reason,
    matched, season, event_id, player_id, other_id, games, summary, source_file, source_row
FROM stage_rulings
