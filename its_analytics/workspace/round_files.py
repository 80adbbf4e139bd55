"""A round as a sheet to fill in, and the files that it is saved as."""

import io
from collections.abc import Sequence
from pathlib import Path

from its_analytics.errors import InputError
from its_analytics.folders import Folders
from its_analytics.ingest.hiding import conceal
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.read.files import RECORDS, WORKBOOKS
from its_analytics.outputs import Guard
from its_analytics.warehouse.rows import Row, Rows
from its_analytics.workspace.entrants import Entrant
from its_analytics.workspace.next_round import Round
from its_analytics.workspace.results_sheet import write_results_sheet
from its_analytics.writing import write_whole

BYE = Entrant("", "BYE", None)
Seated = tuple[int | None, Entrant, Entrant]  # a table's number (None for a bye), and its two players


def is_page(path: Path) -> bool:
    return path.suffix.lower() in (".html", ".htm")


def as_sheet(this: Round, tables: list[Seated], rounds: int | None = None) -> Rows:
    """The round in the canonical layout, with blanks for the results. `rounds` are the event's, to be stated here."""
    sided = ["player", "pin", "country", "faction", "op", "vp"]
    if not any(each.country for _, *pair in tables for each in pair):
        sided.remove("country")
    about = {
        "event": this.event_name,
        "date": this.date,
        "round": this.number,
        "table": None,
        "scenario": this.scenario,
    }
    games = []
    for table, *pair in tables:
        games.append(about | {"table": table, "rounds": rounds})
        for side, entrant in enumerate(pair, 1):
            games[-1] |= {f"{name}_{side}": value for name, value in entrant._asdict().items()}
    sides = [f"{name}_{side}" for side in (1, 2) for name in sided]
    return Rows.of([*about, *sides, "first_turn", "forfeit", *(["rounds"] if rounds else [])], games)


def _already_there(out: Path) -> InputError:
    return InputError(f"{out} is already there{'' if is_page(out) else ', and may hold results'}. Name a new file.")


def refuse_outputs(folders: Folders, outs: Sequence[Path]) -> None:
    for out in outs:
        if out.suffix.lower() != ".xlsx" and out.suffix.lower()[1:] in (*WORKBOOKS, *RECORDS, "parquet", "pdf"):
            raise InputError(f"{out} must end in .csv, .xlsx or .html.")
        if out.exists():
            raise _already_there(out)
        Guard(folders, raw=True).refuse_inputs(out)


def _for_display(sheet: Rows, data: Ingested) -> list[Row]:
    """A page is shown to everybody, so it names no anonymous player."""
    scrub, games = conceal(data).scrub, sheet.dicts()
    for game in games:
        for side in (1, 2):
            if number := scrub.numbers.get(data.directory.identify(game[f"player_{side}"], game[f"pin_{side}"]) or ""):
                game[f"player_{side}"] = f"Anonymous {number}"
        for column in ("event", "player_1", "player_2"):
            game[column] = game[column] and scrub(game[column])
    return games


def save(sheet: Rows, out: Path, this: Round, data: Ingested) -> None:
    try:
        if out.suffix.lower() == ".xlsx":
            write_results_sheet(out, sheet, data.context.rules.on(this.date))
        elif is_page(out):
            from its_analytics.report.round_page import round_page

            simulated = bool(this.event and data.sources.of(this.event["at"]).file.simulated)
            write_whole(
                out, round_page(_for_display(sheet, data), this.rounds, simulated, data.context.language), new=True
            )
        else:
            sheet.write_csv(text := io.StringIO())
            write_whole(out, text.getvalue().encode("utf-8-sig"), new=True)
    except FileExistsError:
        raise _already_there(out) from None
