"""Printing rows as a table for people, or as CSV or JSON for programs. Users' text is escaped in each."""

import datetime as dt
import json
import math
import re
import shutil
import sys
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

import click

from its_analytics.cli.messages import say
from its_analytics.text import printable
from its_analytics.warehouse.rows import Row, Rows
from its_analytics.words.verdicts import Scale

Cell = Callable[[Row], object]
# What a table shows: each heading, with a column's name or a function of the row.
View = Mapping[str, str | Cell]

MINOR = " ?"  # ends the heading of a column that is left out in a narrow terminal
TABLE_ROWS = 50
_GAP = 2  # between two columns
_LONG_WORD = 15
_ROOM_PER_COLUMN = 13
_FIGURE = re.compile(r"[-+~]?[\d,.]+([%×*]| points)?(\s\(.*\))?(\sof [\d,]+)?|\d+-\d+(-\d+)?|–|")
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def label_as_simulated(simulated: bool) -> None:
    """Sets whether `show` labels what it prints as simulated, for the rest of the command."""
    click.get_current_context().meta["simulated"] = simulated


def is_simulated() -> bool:
    return bool(click.get_current_context().meta.get("simulated"))


def number(column: str, spec: str) -> Cell:
    return lambda row: None if row[column] is None else format(row[column], spec)


def percent(column: str) -> Cell:
    return number(column, ".0%")


def quoted(scale: Scale, column: str, ends: str = "") -> Cell:
    """A figure with its interval, whose ends are the columns ENDS_low and ENDS_high."""
    names = (column, f"{ends or column}_low", f"{ends or column}_high")
    return lambda row: None if row.get(names[1]) is None else scale.quote(*(row[name] for name in names))


def strength_in_words(row: Row) -> str | None:
    if row["strength"] is None:
        return None
    return "{strength:.0f} ({strength_low:.0f} to {strength_high:.0f})".format_map(row)


def record(row: Row) -> str:
    return f"{row['wins']}-{row['ties']}-{row['losses']}"


def _shown(value: object) -> str:
    match value:
        case None:
            return "–"
        case bool():
            return "yes" if value else "no"
        case float() if abs(value) >= 1e6 or 0 < abs(value) < 1e-4:
            return f"{value:.10g}"
        case float():
            return f"{value:.4f}".rstrip("0").rstrip(".")
    return printable(str(value))


def _are_figures(cells: list[str]) -> bool:
    return all(map(_FIGURE.fullmatch, cells))


def _least_width(head: str, cells: list[str]) -> int:
    """A figure may break only at its own line breaks. Other text may break between words."""
    if _are_figures(cells):
        return max(map(len, (*"\n".join(cells).split("\n"), *head.split())), default=1)
    return min(_LONG_WORD, max(map(len, " ".join((head, *cells)).split()), default=1))


def _half_of(head: str) -> int:
    """The width at which a heading takes two lines."""
    breaks = [n for n, letter in enumerate(head) if letter == " "]
    return min((max(n, len(head) - n - 1) for n in breaks), default=len(head))


def _fitted(columns: list[tuple[str, list[str]]], width: int) -> list[tuple[str, list[str]]]:
    """Drops minor columns, the last first, until the rest fit side by side. Then it breaks figures over lines."""
    for column in reversed([column for column in columns if column[0].endswith(MINOR)]):
        if sum(_GAP + max(map(len, (*cells, *head.split()))) for head, cells in columns) > width:
            columns.remove(column)
    columns = [(head.removesuffix(MINOR), cells) for head, cells in columns]
    for start in ("of ", "("):
        if sum(_GAP + _least_width(*column) for column in columns) + _LONG_WORD > width:
            for _, cells in columns:
                if _are_figures(cells):
                    cells[:] = [cell.replace(f" {start}", f"\n{start}") for cell in cells]
    return columns


def _widths(columns: list[tuple[str, list[str]]], room: int) -> list[int | None]:
    """The width of each column, or None where rich may choose it.

    Rich gives text columns equal shares of the room. So a column with a word longer than its share gets a fixed width.
    """
    has_room = room >= _ROOM_PER_COLUMN * len(columns)
    least = [_least_width(*column) for column in columns]
    widths: list[int | None] = [
        max(width, _half_of(head) if has_room else 0) if _are_figures(cells) else None
        for width, (head, cells) in zip(least, columns, strict=True)
    ]
    texts = sorted((n for n, width in enumerate(widths) if width is None), key=lambda n: least[n])
    room -= sum(filter(None, widths)) + _GAP * (len(columns) - 1)
    if sum(least[n] for n in texts) <= room:
        while texts and least[texts[-1]] > room // len(texts):
            widest = texts.pop()
            widths[widest] = least[widest]
            room -= least[widest]
    return widths


def _table(rows: Rows, view: View | None, title: str) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    if view:
        records = rows.dicts()
        columns = [
            (head, [row[cell] if isinstance(cell, str) else cell(row) for row in records])
            for head, cell in view.items()
        ]
        columns = [column for column in columns if any(value not in (None, "") for value in column[1])]
    else:
        columns = [(name, [row[i] for row in rows.rows]) for i, name in enumerate(rows.columns)]
    console = Console(width=None if sys.stdout.isatty() else 10_000, highlight=False)
    texts = _fitted([(printable(head), [_shown(value) for value in values]) for head, values in columns], console.width)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, header_style="bold")
    for (head, cells), width in zip(texts, _widths(texts, console.width), strict=True):
        table.add_column(Text(head), justify="right" if _are_figures(cells) else "left", width=width, overflow="fold")
    for line in zip(*(cells for _, cells in texts), strict=True):
        table.add_row(*map(Text, line))
    with console.capture() as capture:
        if title:
            console.print(Text(printable(title), style="bold"))
        console.print(table if rows.rows else "Nothing to show.")
    sys.stdout.write("".join(f"{line.rstrip()}\n" for line in capture.get().splitlines()))


def _for_json(value: Any) -> Any:
    match value:
        case float() | Decimal():
            return float(value) if math.isfinite(value) else None
        case dt.date() | dt.time():
            return value.isoformat()
        case list() | tuple():
            return [_for_json(item) for item in value]
        case dict():
            return {str(key): _for_json(item) for key, item in value.items()}
    return value


def _json(rows: Rows) -> None:
    names = rows.distinct_columns
    objects = (
        json.dumps(_for_json(dict(zip(names, row, strict=True))), ensure_ascii=False, default=str) for row in rows.rows
    )
    text = "[" + ",\n ".join(objects) + "]\n"
    sys.stdout.write(_UNSAFE_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text))


def show_sentence(text: str, dim: bool = False) -> None:
    """Prints a line of prose. In a terminal, it is wrapped between words."""
    text = printable(text)
    if sys.stdout.isatty():
        text = click.wrap_text(text, shutil.get_terminal_size().columns)
    click.secho(text, dim=dim or None)


def show(
    rows: Rows,
    format: str,
    title: str = "",
    view: View | None = None,
    limit: int | None = 0,
    footer: str = "",
    verbatim: bool = False,
) -> None:
    """CSV and JSON hold every column, unrounded; `title`, `view` and `footer` are for the table."""
    simulated = is_simulated()
    if limit is None and format == "table":
        limit = TABLE_ROWS
    most = limit or len(rows.rows)
    shown = rows.first(most)
    if format == "table":
        _table(shown, view, f"{title} (simulated data)" if simulated and title else title)
        if len(rows.rows) > most:
            footer = f"These are the first {most:,} of {len(rows.rows):,} rows. --limit 0 shows all.\n{footer}"
        for note in footer.strip().splitlines() if rows.rows else ():
            show_sentence(note, dim=True)
    elif format == "csv":
        shown.write_csv(sys.stdout, verbatim)
    else:
        _json(shown)
    if simulated and not (format == "table" and title):
        sys.stdout.flush()
        say("This is simulated data.", "note")
