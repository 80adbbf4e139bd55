"""Splitting the text of many sheets into one frame of cells, in one pass of polars."""

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.read.sheet import CELL
from its_analytics.ingest.recognise.reading import FINAL_TABLE, Reading, Recognised
from its_analytics.ingest.schema import EVENT_FACTS, quantity_of

MISSING = ["", "-", "–", "—", "--"]  # cells that count as blank
# No rating and no place depends on these.
_DETAILS = ("faction", "army", "scenario", "scenarios", "first_turn", "country", "club", "area", "reason")
_SHORT = 32  # Rows with up to this many cells are split together. Longer ones are grouped by powers of two.
_PAST_HEADER = 3  # We look for stray values in this many cells past the header's last.


def split_cells(sheets: list[Recognised], findings: Findings) -> pl.DataFrame:
    """The filled rows below the header, of sheets with equal readings.

    A row has its `at`, its number of `filled` cells, the `first` of them, and each `Column` that is read.
    The user's own columns stand together under schema.DETAILS, a line for each: its name, CELL and its text.
    """
    reading = sheets[0].reading
    for sheet in sheets:
        _report_lost_cells(sheet, findings)
    # Rows of like length are split together. Else one long row would cost as much as if all rows were long.
    length = (pl.col("line").str.count_matches(CELL, literal=True) + 1).clip(upper_bound=reading.width + _PAST_HEADER)
    group = pl.col("length").clip(lower_bound=_SHORT).log(2).ceil()
    lines = _lines(sheets).lazy().with_columns(length=length).with_columns(group=group).collect(engine="streaming")
    parts = [_split(part, reading) for part in lines.partition_by("group") or [lines]]
    cells = parts[0] if len(parts) == 1 else pl.concat(parts).sort("at")
    findings.each("too_many_cells", cells.select("at", cell="past_header").drop_nulls())
    return _drop_repeated_headers(_without_other_separators(cells.drop("past_header"), reading, findings), sheets)


def _code_of_lost_cell(name: str | None, reading: Reading) -> str:
    """Chooses the problem code for a lost cell in the column `name`. For a header cell, `name` is None."""
    quantity = quantity_of(name or "")
    only_checked = {
        "tp": reading.layout != FINAL_TABLE,
        "winner": not reading.by_winner,
        "result": not reading.by_winner,
        "table": reading.names_opponent,
    }
    if quantity in _DETAILS or only_checked.get(quantity):
        return "lost_detail"
    if reading.layout == "list":
        is_list_of_events = "event" in reading.names and "ruling" not in reading.names
        return "lost_fact" if is_list_of_events else "lost_setting"
    return "lost_fact" if name in (None, "event", "date", *EVENT_FACTS) else "lost_result"


def _report_lost_cells(recognised: Recognised, findings: Findings) -> None:
    """A cell such as #N/A reads as blank. That matters in the header, and in the columns that are read."""
    at, sheet, reading = recognised
    for cell in sheet.lost:
        names = [name for column, name in reading.columns if column.position == cell.position]
        in_header = cell.row == reading.first_row - 1
        if in_header or (names and cell.row >= reading.first_row):
            findings.add(
                _code_of_lost_cell(None if in_header else names[0], reading),
                at + sheet.source_row(cell.row),
                why="error" if cell.error else "formula",
                kind="error_cell" if cell.error else "formula_without_value",
                cell=cell.name,
                error=cell.error,
                text=cell.error or cell.name,
            )


def _without_other_separators(cells: pl.DataFrame, reading: Reading, findings: Findings) -> pl.DataFrame:
    """Reports and drops the rows that use another separator than the header. Each is read as one long cell."""
    first = pl.col("first")
    fewest = max(1, len(reading.columns) // 2)
    # A comma also stands in notes, and in a name such as "García, Javier". There a space follows it.
    has_bare_commas = first.str.count_matches(r",\S") >= fewest
    has_commas = has_bare_commas | (first.str.count_matches(",") >= max(2, reading.width - 1))
    is_whole_row = has_commas | (first.str.count_matches(r"[;\t|]") >= fewest)
    found = cells.filter(filled=1).filter(is_whole_row) if reading.width > 1 else cells.clear()
    findings.each("other_separator", found)
    return cells.join(found, on="at", how="anti", maintain_order="left") if found.height else cells


def _lines(sheets: list[Recognised]) -> pl.DataFrame:
    """Each `line` below a header, with its address."""
    texts = pl.DataFrame(
        {
            "line": [each.sheet.text for each in sheets],
            "top": [each.at + each.sheet.first_row for each in sheets],
            "start": [each.at + each.reading.first_row for each in sheets],
        }
    ).with_columns(pl.col("line").str.split("\n"))
    lines = texts.select("line", "start", at=pl.int_ranges("top", pl.col("top") + pl.col("line").list.len()))
    lines = lines.explode("line", "at").filter(pl.col("line") != "", pl.col("at") >= pl.col("start")).drop("start")
    renumbered = {at + n: at + row for at, sheet, _ in sheets for n, row in enumerate(sheet.source_rows, 1)}
    return lines.with_columns(pl.col("at").replace(renumbered)).sort("at", maintain_order=True) if renumbered else lines


def _split(lines: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """The rows as `split_cells` gives them, each with its first filled cell `past_header`."""
    names = [str(position) for position in range(lines.select(pl.max("length")).item() or 1)]
    cells = pl.col("line").str.split_exact(CELL, len(names) - 1).struct.rename_fields(names)
    rows = lines.lazy().select("at", cells).unnest("line").with_columns(pl.col(names).str.strip_chars())
    rows = rows.with_columns(pl.when(~pl.col(name).is_in(MISSING)).then(name) for name in names)

    def cell(position: int) -> pl.Expr:
        return pl.col(names[position]) if position < len(names) else pl.lit(None, pl.String)

    used = {column.key: cell(column.position) for column, _ in reading.columns}
    for details in {kept.details for kept in reading.kept}:
        own = [kept for kept in reading.kept if kept.details == details]
        named = (pl.lit(kept.name + CELL) + cell(kept.column.position) for kept in own)
        used[details] = pl.concat_str(named, separator="\n", ignore_nulls=True).replace("", None)
    past_header = pl.coalesce(cell(reading.width + n) for n in range(_PAST_HEADER))
    filled = pl.sum_horizontal(pl.col(names).is_not_null())
    rows = rows.select("at", filled=filled, first=pl.coalesce(names), **used, past_header=past_header)
    return rows.filter(pl.col("filled") > 0).collect(engine="streaming")  # on every core


def _drop_repeated_headers(cells: pl.DataFrame, sheets: list[Recognised]) -> pl.DataFrame:
    """A row repeats the header if two of its cells are their column's header, and the others are blank."""
    headers = [line.split(CELL) for line in {each.reading.header_line.lower() for each in sheets}]
    is_header = []
    for column, _ in sheets[0].reading.columns:
        spellings = [header[column.position].strip() for header in headers if column.position < len(header)]
        is_header.append(column.cells.str.to_lowercase().is_in(spellings))
    if not cells.select(pl.any_horizontal(is_header[-2:]).any()).item():  # a cheap test that nearly always settles it
        return cells
    none_differs = pl.all_horizontal(each.fill_null(True) for each in is_header)
    return cells.filter(~(none_differs & (pl.sum_horizontal(is_header) >= min(2, len(is_header)))))
