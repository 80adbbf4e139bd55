"""Pairing an event's next round, as a sheet to fill in."""

import datetime as dt
import io
import random
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from its_analytics.errors import InputError
from its_analytics.folders import Folders
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.pipeline import ingest
from its_analytics.ingest.read.files import find_files
from its_analytics.names.events import event_key
from its_analytics.outputs import Guard
from its_analytics.pairing.swiss import pair_round
from its_analytics.text import count
from its_analytics.warehouse.rows import Row, Rows
from its_analytics.warehouse.standings import standings_of
from its_analytics.workspace.entrants import Entrant, read_entrants, without
from its_analytics.workspace.next_round import Round, next_round
from its_analytics.writing import write_whole

_BYE = Entrant("", "BYE", None)
_SEEDS = 10_000


def _refuse_errors(data: Ingested, name: str) -> None:
    """Errors in other events do not matter; but an unreadable file could hold this one's last round."""
    errors = [finding for finding in data.findings if finding.severity == "error"]
    if errors and (data.unreadable or not data.can_skip or event_key(name) in map(event_key, data.skipped)):
        raise InputError("Nothing was paired: mend these first.", data.in_words(errors))


def _field(
    data: Ingested, this: Round, games: pl.DataFrame, standings: dict[str, Row], entrants: Path | None
) -> tuple[list[Entrant], list[Entrant]]:
    """Who plays, and who has played in the event but is gone."""
    people = data.players.filter(pl.col("id").is_in(list(standings))).select("id", "name", "pin")
    known = {
        player: Entrant(player, name if name != pin else None, pin, faction=standings[player]["faction"])
        for player, name, pin in people.iter_rows()
    }
    if entrants:
        field = [known.get(entrant.id, entrant) for entrant in read_entrants(entrants, data, known)]
    else:  # whoever missed the last round has left; in a league, people come back
        recent = games if this.event and this.event["kind"] == "league" else games.filter(round=this.number - 1)
        field = [known[player] for player in {*recent["id_1"], *recent["id_2"].drop_nulls()}]
    return field, [each for each in known.values() if each not in field]


def _sheet(this: Round, pairs: list[tuple[Entrant, Entrant]]) -> Rows:
    """The round in the canonical layout, with blanks for the results."""
    sided = ["player", "pin", "country", "faction", "op", "vp"]
    if not any(each.country for pair in pairs for each in pair):
        sided.remove("country")
    about = {
        "event": this.event_name,
        "date": this.date,
        "round": this.number,
        "table": None,
        "scenario": this.scenario,
    }
    games = []
    for table, pair in enumerate(pairs, 1):
        games.append(about | {"table": None if pair[1] is _BYE else table})
        for side, entrant in enumerate(pair, 1):
            games[-1] |= {f"{name}_{side}": value for name, value in entrant._asdict().items()}
    return Rows.of([*about, *(f"{name}_{side}" for side in (1, 2) for name in sided), "first_turn", "forfeit"], games)


def _save(sheet: Rows, out: Path) -> None:
    sheet.write_csv(text := io.StringIO())
    try:
        write_whole(out, text.getvalue().encode("utf-8-sig"), new=True)
    except FileExistsError:
        raise _taken(out) from None


def _taken(out: Path) -> InputError:
    return InputError(f"{out} is already there, and may hold results. Name a new file.")


def pair(
    folders: Folders,
    name: str,
    *,
    entrants: Path | None,
    drops: Sequence[str],
    date: dt.date | None,
    seed: int | None,
    avoid_rematches: bool,
    out: Path | None,
) -> tuple[Rows, list[str]]:
    """The pairings, and notes for the organiser. `out` is a new CSV file to save them as."""
    if out and out.exists():
        raise _taken(out)
    if out:
        Guard(folders, raw=True).refuse_inputs(out)
    data = ingest([file for file in find_files(folders.raw) if not (entrants and file.in_demo)], anonymise=False)
    _refuse_errors(data, name)
    this = next_round(data, name, date, entrants is not None)
    games, standings = data.games.clear(), {}
    if this.event:
        games = data.games.filter(event_n=this.event["event_n"])
        table = standings_of(data, [this.event["event_n"]], scaled=False)
        standings = table.rows_by_key("player_id", named=True, unique=True)
    field, gone = _field(data, this, games, standings, entrants)
    field = sorted(without(field, drops, gone, data.directory), key=lambda each: each.id)
    if len(field) < 2:
        raise InputError(f"A round needs two players or more, and there {'is only one' if field else 'are none'}.")

    seed = random.randrange(_SEEDS) if seed is None else seed
    random.Random(f"{seed}/{this.number}").shuffle(field)  # the draw of round 1, and of players who are level
    field.sort(key=lambda each: standings[each.id]["place"] if each.id in standings else len(standings) + 1)
    seat = {each.id: n for n, each in enumerate(field)}
    met = {(seat[one], seat[two]) for one, two in games.select("id_1", "id_2").iter_rows() if {one, two} <= seat.keys()}
    byes = [standings.get(each.id, {}).get("byes", 0) for each in field]
    tables, bye = pair_round(byes, met if avoid_rematches else None)
    pairs = [(field[one], field[two]) for one, two in tables]
    sheet = _sheet(this, pairs if bye is None else [*pairs, (field[bye], _BYE)])

    players = count(len(field), "player")
    notes = [f'Round {this.number} of "{this.event_name}" on {this.date}: {players}. --seed {seed} repeats this draw.']
    if gone:
        names = ", ".join(each.shown for each in gone)
        notes.append(f"Left out, as they have left: {names}. --players FILE brings someone back.")
    if again := sum((one, two) in met or (two, one) in met for one, two in tables):
        notes.append(f"Rematches: {again}. The rules allow them; --avoid-rematches avoids them.")
    if this.event and (folder := data.findings.sources.of(this.event["at"]).file.folder):
        notes.append(f"Save it beside the earlier rounds, in {folders.raw / folder}.")
    if out:
        _save(sheet, out)
        notes.append(f"Saved as {out}.")
    return sheet, notes
