"""One player's season, part by part."""

from typing import NamedTuple

from its_analytics.errors import InputError
from its_analytics.queries.lookups import find_player
from its_analytics.warehouse.reader import Reader, Rows

_MINE = "player_id = $player AND season = $season"
_RECORD = f"""
SELECT {{key}}, count(*) AS games, count(*) FILTER (outcome = 'win') AS wins, count(*) FILTER (outcome = 'tie') AS ties,
    count(*) FILTER (outcome = 'loss') AS losses, avg(score_of(op, opponent_op)) AS win_rate, avg(op) AS mean_op
FROM results WHERE {_MINE} AND NOT is_bye AND NOT is_forfeit AND {{key}} IS NOT NULL GROUP BY ALL
"""
_PARTS = {
    "seasons": """
        SELECT r.*, (
            SELECT string_agg(replace(honour, '_', ' ') || if(honour = 'veteran', '', coalesce(': ' || subject, '')),
                '; ' ORDER BY honour, subject)
            FROM honours h WHERE h.season = r.season AND h.player_id = $player
        ) AS honours
        FROM rankings r JOIN seasons USING (season) WHERE player_id = $player
        ORDER BY season <> $season, start_date DESC""",
    "events": f"""
        SELECT s.*, start_date, players FROM standings s JOIN events USING (event_id, season) WHERE {_MINE}
        ORDER BY (place - 0.5) / players, start_date DESC, event_id""",
    "factions": f"""
        SELECT faction AS name, r.* EXCLUDE (faction), merit, medal
        FROM ({_RECORD.format(key="faction")}) r LEFT JOIN (FROM faction_ranks WHERE {_MINE}) USING (faction)
        ORDER BY games DESC, name""",
    "scenarios": (
        "SELECT scenario AS name, * EXCLUDE (scenario) FROM "
        f"({_RECORD.format(key='scenario')}) ORDER BY games DESC, name"
    ),
    "opponents": f"""
        SELECT player_name AS name, r.* FROM ({_RECORD.format(key="opponent_id")}) r
        JOIN players ON player_id = opponent_id
        ORDER BY games DESC, name, opponent_id""",
    "ledger": f"""
        SELECT c.*, p.player_name AS opponent_name, op, opponent_op
        FROM (FROM rating_changes WHERE {_MINE}) c
        LEFT JOIN players p ON p.player_id = c.opponent_id
        LEFT JOIN (SELECT game_id, op, opponent_op FROM results WHERE {_MINE}) USING (game_id)
        ORDER BY step""",
}


class Story(NamedTuple):
    player_id: str
    name: str  # with the PIN
    season: str


def find_story(reader: Reader, text: str, season: str | None) -> Story:
    player = find_player(reader, text)
    name, pin = reader.rows("SELECT player_name, pin FROM players WHERE player_id = ?", [player]).rows[0]
    played = reader.column(
        (
            "SELECT season FROM seasons WHERE season IN (SELECT season "
            "FROM standings WHERE player_id = ?) ORDER BY start_date DESC"
        ),
        [player],
    )
    chosen = reader.season(season) if season else played[0]
    if chosen not in played:
        raise InputError(f"{name} has no results in season {chosen}, but in {', '.join(played)}.")
    return Story(player, f"{name} ({pin})" if pin and pin != name else name, chosen)


def story_part(reader: Reader, story: Story, part: str) -> Rows:
    return reader.rows(_PARTS[part], {"player": story.player_id, "season": story.season})
