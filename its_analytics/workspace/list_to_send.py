"""Writes rankings as a formatted workbook, to send to players."""

import datetime as dt
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from its_analytics.errors import InputError, Problem
from its_analytics.outputs import Guard
from its_analytics.queries.rankings import ListChoice, ListFacts, ranking
from its_analytics.warehouse.reader import Reader
from its_analytics.warehouse.rows import Row, Rows
from its_analytics.writing import workbook

if TYPE_CHECKING:
    import xlsxwriter

_MONTH = dt.timedelta(days=30)
_WIDTHS = {
    **{"Rank": 7, "Move": 8, "Player": 28, "Rating": 9, "Provisional": 12, "Games": 8, "Won": 7, "Tied": 7, "Lost": 7},
    **{"Country": 10, "Area": 9, "Club": 24, "Main faction": 32, "World rank": 12},
}
_COPIED = {
    "Games": "games",
    "Won": "wins",
    "Tied": "ties",
    "Lost": "losses",
    "Country": "country",
    "Area": "area",
    "Club": "club",
    "Main faction": "faction",
}
_TEXTS = ("Player", "Provisional", "Country", "Area", "Club", "Main faction")


def _line(row: Row, month_ago: Row | None, scope: str) -> Row:
    rank, move = row[f"{scope}_rank"], "new"
    if month_ago and month_ago.get(scope) == row.get(scope):
        move = month_ago[f"{scope}_rank"] - rank
    return {
        "Rank": rank,
        "Move": move,
        "Player": row["player_name"],
        "Rating": round(row["rating"]),
        "Provisional": "yes" if row["provisional"] else None,
        **{header: row[column] for header, column in _COPIED.items()},
        "World rank": None if scope == "world" else row["world_rank"],
    }


def _add_sheet(book: "xlsxwriter.Workbook", name: str, title: str, note: str, lines: list[Row]) -> None:
    name = re.sub(r"[\[\]:*?/\\']", " ", name)[:31].strip()
    taken = not name or name.lower() in ("history", *(sheet.name.lower() for sheet in book.worksheets()))
    sheet = book.add_worksheet(None if taken else name)
    sheet.hide_gridlines(2)
    sheet.write_string(0, 0, title, book.add_format({"bold": True, "font_size": 15}))
    sheet.write_string(1, 0, note, book.add_format({"font_color": "#566273", "font_size": 9}))
    headers = [header for header in _WIDTHS if header == "Player" or any(line[header] is not None for line in lines)]
    for column, header in enumerate(headers):
        style: dict[str, Any] = {"align": "left", "indent": 1} if header in _TEXTS else {"align": "right"}
        sheet.set_column(column, column, _WIDTHS[header])
        sheet.write_string(
            3, column, header, book.add_format(style | {"bold": True, "font_color": "white", "bg_color": "#101B2B"})
        )
        style |= {"bottom": 1, "bottom_color": "#E3E7EE", "bold": header == "Rating"}
        cell = book.add_format(style | {"num_format": "▲0;▼0;–" if header == "Move" else "0"})
        sheet.write_column(4, column, [line[header] for line in lines], cell)
    sheet.freeze_panes(4, 0)
    sheet.repeat_rows(3)
    sheet.set_paper(9)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)


def write_list(
    reader: Reader, listed: Rows, facts: ListFacts, out: Path, limit: int | None
) -> tuple[Path, list[Problem]]:
    """Writes the list that was asked for. The world's list comes with a sheet for each region."""
    if out.suffix.lower() != ".xlsx":
        raise InputError(f"{out} must end in .xlsx. For CSV, give --format csv.")
    guard, rows = Guard(reader.folders), listed.dicts()
    world, _ = ranking(reader, ListChoice(facts.season, as_of=facts.as_of))
    last = max((row["last_played"] for row in world.dicts()), default=None)
    if not rows or not last:
        raise InputError("Nobody is in those rankings, so nothing was written.")
    earlier, _ = ranking(reader, ListChoice(facts.season, as_of=last - _MONTH))
    month_ago = {row["player_id"]: row for row in earlier.dicts()}
    lists = [(facts.title, facts.scope, rows)]
    if facts.scope == "world":
        regions = sorted({row["region"] for row in rows})
        lists += [(region, "region", [row for row in rows if row["region"] == region]) for region in regions]
    [season] = reader.column("SELECT name FROM seasons WHERE season = ?", [facts.season])
    label = " (simulated data)" if reader.simulated() else ""
    note = (
        f"Unofficial Elo ratings, up to {last.day} {last:%B %Y}. Move is the number of places gained in 30 days. "
        f"A rating from fewer than {facts.provisional_games} games is provisional."
    )
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with guard.writing(out, "ranking") as path, workbook(path, **options) as book:
        for name, scope, members in lists:
            lines = [_line(row, month_ago.get(row["player_id"]), scope) for row in members[: limit or None]]
            _add_sheet(book, name, f"{name} rankings, {season}{label}", note, lines)
    return path, guard.problems
