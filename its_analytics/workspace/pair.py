"""Pairing an event's next round, as a sheet to fill in."""

import datetime as dt
import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import polars as pl

from its_analytics.errors import InputError, WrongCall
from its_analytics.folders import Folders
from its_analytics.ingest.frames import apply, both_sides
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.pipeline import ingest
from its_analytics.ingest.read.files import find_files
from its_analytics.names.events import event_key
from its_analytics.names.factions import Factions
from its_analytics.names.scenarios import Scenarios
from its_analytics.pairing.swiss import apart, give_tables, pair_round
from its_analytics.warehouse.rows import Row, Rows
from its_analytics.warehouse.standings import standings_of
from its_analytics.words import count, did_you_mean
from its_analytics.workspace.entrants import (
    Entrant,
    possible_slips,
    read_entrants,
    with_arrivals,
    with_listed_groups,
    without,
)
from its_analytics.workspace.next_round import Round, next_round, round_under_way
from its_analytics.workspace.round_files import BYE, Seated, as_sheet, is_page, refuse_outputs, save
from its_analytics.writing import free_name, written_together

_SEEDS = 10_000


class PairOptions(NamedTuple):
    """The options of `its pair`."""

    players: Path | None = None
    drop: Sequence[str] = ()
    add: Sequence[str] = ()
    separate: str | None = None
    date: dt.date | None = None
    rounds: int | None = None
    seed: int | None = None
    avoid_rematches: bool = False
    out: Sequence[Path] = ()
    redraw: bool = False
    field: Sequence[Entrant] = ()  # the players of the round that is drawn again


def _refuse_errors(data: Ingested, name: str) -> None:
    """Errors in other events do not matter; but an unreadable file could hold this one's last round."""
    errors = [finding for finding in data.findings if finding.severity == "error"]
    if errors and (data.unreadable or not data.can_skip or event_key(name) in map(event_key, data.skipped)):
        raise InputError("Nothing was paired. Correct these errors first.", data.in_words(errors))
    held = data.held.filter(apply(data.held, "event_name", event_key) == event_key(name))
    if not held.is_empty():
        doubts = {id(data.reasons[n]): data.reasons[n] for n in held["reason"]}
        raise InputError(
            "Nothing was paired, as games of this event wait. Correct them, or answer in `its review`.",
            data.in_words(doubts.values()),
        )


def _known(data: Ingested, games: pl.DataFrame) -> dict[str, Entrant]:
    """Everybody who has been paired in the event, with their latest faction."""
    seats = both_sides(games, "id", "faction", shared=("round",)).drop_nulls("id").sort("round")
    factions = seats.group_by("id").agg(pl.col("faction").drop_nulls().last())
    people = data.players.join(factions, on="id").select("id", "name", "pin", "faction")
    return {
        player: Entrant(player, name if name != pin else None, pin, faction=army)
        for player, name, pin, army in people.rows()
    }


def _unknown_names(
    kind: Literal["faction", "scenario"], written: Iterable[str | None], day: dt.date, data: Ingested
) -> list[str]:
    """Returns a note on each name that we do not know, so that it is corrected before the games."""
    names = (Factions if kind == "faction" else Scenarios)(data.context.aliases)
    season = data.context.rules.on(day)
    unknown = sorted({text for text in written if text and not names.find(text, season, season.edition(day))})
    return [f'We do not know the {kind} "{text}".{did_you_mean(text, names.known(season))}' for text in unknown]


def _field(data: Ingested, this: Round, games: pl.DataFrame, options: PairOptions) -> tuple[list[Entrant], list[str]]:
    """Returns who plays, and notes on the changes. A player who missed the last round has left, except in a league."""
    known = _known(data, games)
    recent = games if this.kind == "league" else games.filter(round=this.number - 1)
    ids = {*recent["id_1"], *recent["id_2"].drop_nulls()}
    field = [known[player] for player in ids]
    if options.field:
        field = list(options.field)
    elif options.players:
        listed = read_entrants(options.players, data, known, options.separate)
        first = games.filter(round=1)
        late = ids - {*first["id_1"], *first["id_2"], *(each.id for each in listed)}
        field = [known.get(each.id, each) for each in listed if each.id in ids or each.id not in known]
        field += [known[player] for player in late]
    gone = [each for each in known.values() if each not in field]
    field = without(with_arrivals(field, options.add, gone, data.directory), options.drop, gone, data.directory)
    notes = []
    if names := sorted(each.shown for each in gone if each not in field):
        notes.append(f"These players have left: {', '.join(names)}. --add NAME brings someone back.")
    if names := sorted(each.shown for each in field if known and each.id not in known):
        notes.append(f"New in this round: {', '.join(names)}.")
    notes += possible_slips(field, known, data)
    notes += _unknown_names("faction", (each.faction for each in field if each.id not in known), this.date, data)
    return sorted(field, key=lambda each: each.id), notes


def _in_order(field: list[Entrant], standings: dict[str, Row], ringers: set[str | None]) -> list[Entrant]:
    """Those without a result follow the standings, and a ringer comes last."""
    return sorted(
        field, key=lambda each: (each.id in ringers, standings.get(each.id, {}).get("place", len(standings) + 1))
    )


def _draw(
    data: Ingested, this: Round, games: pl.DataFrame, field: list[Entrant], options: PairOptions
) -> tuple[list[Seated], list[str]]:
    """Pairs the players. `field` is shuffled, and its order decides round 1 and any ties in the standings."""
    standings, ringers, notes = {}, set[str | None](), []
    if this.event:
        table = standings_of(data, [this.event["event_n"]], scaled=False)
        standings = table.rows_by_key("player_id", named=True, unique=True)
        matches = (data.matched.get(ruling.at) for ruling in data.context.rulings if ruling.ruling == "ringer")
        ringers = {match.player_id for match in matches if match and match.event_id == this.event["event_id"]}
    field = _in_order(field, standings, ringers)
    if options.separate and this.number == 1:
        field = with_listed_groups(field, options.separate, data)
        field = [field[n] for n in apart([each.group for each in field])]
    seat = {each.id: n for n, each in enumerate(field)}
    met = {(seat[one], seat[two]) for one, two in games.select("id_1", "id_2").iter_rows() if {one, two} <= seat.keys()}
    byes = [-1 if each.id in ringers else standings.get(each.id, {}).get("byes", 0) for each in field]
    pairs, bye = pair_round(byes, met if options.avoid_rematches else None)

    sat_at = defaultdict[str, list[int]](list)
    for table, player in both_sides(games.drop_nulls("table"), "id", shared=("table",)).iter_rows():
        sat_at[player].append(table)
    numbers = give_tables(pairs, [sat_at[each.id] for each in field])
    seated: list[Seated] = [(number, field[one], field[two]) for number, (one, two) in zip(numbers, pairs, strict=True)]
    if again := sum((one, two) in met or (two, one) in met for one, two in pairs):
        notes.append(f"Rematches: {again}. The rules allow them, but you can use --avoid-rematches.")
    if options.separate and this.number > 1:
        notes.append("--separate works only in round 1. Later rounds follow the standings.")
    elif together := sum(bool(one.group) and one.group == two.group for _, one, two in seated):
        notes.append(
            f"At {count(together, 'table')} both players have the same {options.separate}, as too many share it."
        )
    return seated + ([] if bye is None else [(None, field[bye], BYE)]), notes


def _rounds_to_state(this: Round, asked: int | None) -> int | None:
    if asked and this.rounds not in (None, asked):
        raise InputError(
            f'"{this.event_name}" already states {count(this.rounds or 0, "round")}. Change that where it is written.'
        )
    if asked and asked < this.number:
        raise InputError(f"This is round {this.number}, so the event has more than {count(asked, 'round')}.")
    return None if this.rounds else asked


def _as_paired(data: Ingested, this: Round, event_n: int) -> Rows:
    games = data.games.filter(event_n=event_n, round=this.number).sort("at")
    known = _known(data, games)
    seated: list[Seated] = []
    for position, (table, one, two) in enumerate(games.select("table", "id_1", "id_2").iter_rows(), 1):
        if two is None:
            seated.append((None, known[one], BYE))
        else:
            seated.append((position if table is None else table, known[one], known[two]))
    return as_sheet(this, seated)


def pair(
    folders: Folders, name: str, options: PairOptions, ask_rounds: Callable[[int, int], int | None] | None = None
) -> tuple[Rows, list[str]]:
    """The pairings, and notes for the organiser. `ask_rounds` is given the number of players and the guideline."""
    refuse_outputs(folders, options.out)
    data = ingest(
        [file for file in find_files(folders.raw) if not (options.players and file.in_demo)],
        anonymise=False,
        lookalikes=0,
    )
    _refuse_errors(data, name)
    only_pages = bool(options.out) and all(map(is_page, options.out))
    if only_pages and (this := round_under_way(data, name)) and this.event:
        sheet = _as_paired(data, this, this.event["event_n"])
        notes = [f"This is round {this.number}, as it is already paired."]
    else:
        this = next_round(data, name, options.date, bool(options.players or options.field))
        games = data.games.filter(event_n=this.event["event_n"]) if this.event else data.games.clear()
        field, absences = _field(data, this, games, options)
        if len(field) < 2:
            raise InputError(f"A round needs two players or more, and there {'is only one' if field else 'are none'}.")
        seed = random.randrange(_SEEDS) if options.seed is None else options.seed
        random.Random(f"{seed}/{this.number}").shuffle(field)
        seated, remarks = _draw(data, this, games, field, options)
        players = count(len(field), "player")
        notes = [
            f'Round {this.number} of "{this.event_name}" on {this.date}: {players}. '
            f"To get the same pairings again, give --seed {seed}."
        ]
        notes += [*absences, *remarks, *_unknown_names("scenario", [this.scenario], this.date, data)]
        if postponed := games.filter(~pl.col("has_result")).height:
            notes.append(f"Still to be played from earlier rounds: {count(postponed, 'game')}.")

        asked, usual = options.rounds, data.context.rules.on(this.date).usual_rounds(this.kind, len(field))
        if not this.rounds and not asked and usual and this.number <= usual and ask_rounds:
            asked = ask_rounds(len(field), usual)
        sheet = as_sheet(this, seated, stated := _rounds_to_state(this, asked))
        if not (this := this._replace(rounds=this.rounds or stated)).rounds:
            offer = f"For {players}, the ITS rules suggest {usual}. " if usual else ""
            notes.append(
                f"The number of rounds is not stated. {offer}Give --rounds, so that we know when the event is over."
            )
        if only_pages:
            notes.append(
                "You cannot enter results on a page. For a sheet, pair again with that seed and another --out."
            )
        elif this.event and (folder := data.sources.of(this.event["at"]).file.folder):
            notes.append(f"Save the sheet beside the earlier rounds, in {folders.raw / folder}.")
    for out in sorted(options.out, key=is_page):
        save(sheet, out, this, data)
        notes.append(f"Saved as {out}.")
    return sheet, notes


def redraw(folders: Folders, name: str, options: PairOptions) -> tuple[Rows, list[str]]:
    """Pairs the unplayed round again, among its own players. Its old sheet goes to data/kept."""
    if options.players or all(map(is_page, options.out)):
        raise WrongCall("--redraw needs --out for the new sheet, and takes the players from the old one.")
    data = ingest(find_files(folders.raw), anonymise=False, lookalikes=0)
    _refuse_errors(data, name)
    this = round_under_way(data, name)
    if not this or not this.event:
        raise InputError(f'"{name}" has no round that is paired and has no result yet.')
    games = data.games.filter(event_n=this.event["event_n"], round=this.number)
    sheets = {data.sources.of(at).file.name: data.sources.of(at).file for at in games["at"]}
    if sum(row["rows"] for row in data.source_files if row["file"] in sheets) != games.height:
        raise InputError(
            f"Round {this.number} shares {' and '.join(sheets)} with other rows. "
            "Delete its rows there, and pair again with the same --add and --drop."
        )
    kept = {free_name(folders.kept / file.name): file.data for file in sheets.values()}
    field = list(_known(data, games).values())
    options = options._replace(field=field, date=options.date or this.date, rounds=options.rounds or this.rounds)
    with written_together({**kept, **{Path(file.path or ""): None for file in sheets.values()}}):
        sheet, notes = pair(folders, this.event_name, options)
    return sheet, [*notes, *(f"The old sheet is kept as {path}." for path in kept)]
