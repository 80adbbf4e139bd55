"""An event's standings as a sheet, or as a page to print or project."""

from pathlib import Path

import polars as pl

from its_analytics.errors import Problem, WrongCall
from its_analytics.outputs import Guard
from its_analytics.queries.pages import settings
from its_analytics.report.templating import templates
from its_analytics.warehouse.reader import Reader
from its_analytics.warehouse.rows import Row, Rows
from its_analytics.warehouse.table_files import write_csv, write_xlsx
from its_analytics.words.language import speaking
from its_analytics.writing import write_whole

_IN_A_SHEET = ("place", "player_name", "faction", "wins", "ties", "losses", "byes", "tp", "op", "vp", "opponents_op")


def write_standings(reader: Reader, event: Row, standings: Rows, out: Path) -> tuple[Path, list[Problem]]:
    if out.suffix.lower() not in (".csv", ".xlsx", ".html"):
        raise WrongCall(f"The standings' file name must end in .csv, .xlsx or .html, but it is {out.name}.")
    guard, sheet = Guard(reader.folders), pl.DataFrame(standings.arrow()).select(*_IN_A_SHEET, "is_final")
    if reader.simulated():
        sheet = sheet.with_columns(simulated=True)
    with guard.writing(out, "standings") as path:
        match out.suffix.lower():
            case ".csv":
                write_csv(sheet, path)
            case ".xlsx":
                write_xlsx(sheet, path, "standings")
            case _:
                with speaking(settings(reader)["language"]):
                    page = templates().get_template("standings.html")
                    write_whole(path, page.render(event=event, rows=standings.dicts(), simulated=reader.simulated()))
    return path, guard.problems
