"""One player's season, part by part."""

from typing import NamedTuple

from its_analytics.errors import InputError
from its_analytics.queries.answer import Answer, query
from its_analytics.queries.lookups import Lookup, one_of
from its_analytics.warehouse.reader import Reader
from its_analytics.warehouse.rows import Rows
from its_analytics.words import phrase

PARTS = ("seasons", "events", "factions", "scenarios", "opponents", "ledger", "rulings")
RECORD_BY = {"factions": "faction", "scenarios": "scenario", "opponents": "opponent_id"}


class Story(NamedTuple):
    player_id: str
    name: str  # with the PIN
    season: str


def find_story(reader: Reader, text: str, season: str | None) -> Story:
    """By default, that of the last season in which they played."""
    player = Lookup(reader).player(text)
    name, pin = reader.rows("SELECT player_name, pin FROM players WHERE player_id = ?", [player]).rows[0]
    played = reader.column(query("player/seasons_played"), {"player": player})
    chosen = reader.season(season) if season else played[0]
    if chosen not in played:
        raise InputError(f"{name} has no results in season {chosen}, but in {', '.join(played)}.")
    return Story(player, f"{name} ({pin})" if pin and pin != name else name, chosen)


def _honours_in_words(seasons: Rows) -> Rows:
    def in_words(honours: list[dict[str, str]] | None) -> str | None:
        worded = [phrase("honour", each["honour"], **each) for each in honours or ()]
        return phrase("list", "semicolon").join(worded) or None

    rows = [(*ranking, in_words(honours)) for *ranking, honours in seasons.rows]
    return Rows(seasons.columns, rows, [*seasons.types[:-1], "VARCHAR"])


def story_part(reader: Reader, player_id: str, season: str, part: str) -> Rows:
    record = query("player/record", by=RECORD_BY[part], whose="player_id = $player") if part in RECORD_BY else ""
    rows = reader.rows(
        query(f"player/{part}", record=record, honours=query("honours")), {"player": player_id, "season": season}
    )
    return _honours_in_words(rows) if part == "seasons" else rows


def player(reader: Reader, name: str, season: str | None = None, show: str = "ledger") -> Answer:
    story = find_story(reader, name, season)
    return Answer(story_part(reader, story.player_id, story.season, one_of("part", show, PARTS)), story._asdict())
