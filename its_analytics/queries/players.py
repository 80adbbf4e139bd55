"""One player's season, part by part."""

from its_analytics.queries.sql_files import query
from its_analytics.warehouse.reader import Reader
from its_analytics.warehouse.rows import Rows
from its_analytics.words import phrase

PARTS = ("seasons", "events", "factions", "scenarios", "opponents", "ledger", "rulings")
RECORD_BY = {"factions": "faction", "scenarios": "scenario", "opponents": "opponent_id"}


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
