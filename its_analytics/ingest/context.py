"""Everything in data/raw that is not results: seasons, settings, aliases, and the lists of events and players."""

import tomllib
from dataclasses import dataclass
from typing import Any

import polars as pl

from its_analytics.errors import InputError, Problem
from its_analytics.ingest.findings import SHEET, SHEET_OF, Log, Source
from its_analytics.ingest.parse import values
from its_analytics.ingest.parse.dates import DateOrder
from its_analytics.ingest.parse.types import type_columns
from its_analytics.ingest.read.encoding import decode
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.read.sheet import as_text
from its_analytics.ingest.recognise.header_row import HeaderFinder, describe, drop_repeated_headers, split_cells
from its_analytics.ingest.recognise.header_words import IGNORED, Column, Headers
from its_analytics.ingest.recognise.plan import EVENT_FACTS, Plan
from its_analytics.ingest.recognise.results import sheets_of
from its_analytics.names.vocabulary import Aliases, is_word
from its_analytics.rules.load import Rules, load_rules
from its_analytics.text import fold

# Each list's columns, and the headers that stand for one of them only here.
_LISTS = {
    "events": (
        ("event", "date", *EVENT_FACTS),
        {"player": "event", "event_country": "country", "round": "rounds", "scenario": "scenarios"},
    ),
    "players": (("player", "pin", "country", "faction", "anonymous"), {"alias": "player"}),
    "aliases": (("kind", "alias", "player"), {}),
}
FILE_FACTS = ("event", "date", "round", *EVENT_FACTS)
_NEEDS = {"events": "event, date", "players": "pin, name, country", "aliases": "kind, alias, name"}


@dataclass(frozen=True)
class Context:
    rules: Rules
    date_order: DateOrder | None
    aliases: Aliases
    headers: Headers
    events: pl.DataFrame
    players: pl.DataFrame


def _toml(file: RawFile, log: Log) -> tuple[int, dict[str, Any] | None]:
    at = log.open(Source(file, None, "TOML"))
    try:
        if file.fault:
            raise file.fault
        return at, tomllib.loads(decode(file.data)[0])
    except Unreadable as fault:
        log.unreadable(at, fault)
    except (ValueError, RecursionError) as error:
        fix = "Write each line as key = value, with text in straight quotation marks and dates as 2027-01-01."
        log.unreadable(at, Unreadable(f"It is not valid TOML: {error}.", fix))
    return at, None


def _rules(files: list[RawFile], log: Log) -> Rules:
    own: dict[str, tuple[str, dict[str, Any]]] = {}
    for file in files:
        at, toml = _toml(file, log)
        if file.stem in own:
            log.unreadable(at, Unreadable(f"{own[file.stem][0]} is a file for the same season.", "Keep one."))
        elif toml is not None:
            own[file.stem] = file.name, toml
    if log.failed:
        raise InputError("A season file cannot be used.", log.problems)
    return load_rules(own)


def _date_order(files: list[RawFile], log: Log) -> DateOrder | None:
    order: DateOrder | None = None
    for file in files:
        at, toml = _toml(file, log)
        for key, value in (toml or {}).items():
            written = str(value).strip().lower()
            if key != "date_order":
                log.unreadable(at, Unreadable(f"The key `{key}` is not known.", "The only key is `date_order`."))
            elif written not in ("dmy", "mdy") or order not in (None, written):
                fix = 'Write "dmy" or "mdy", in one settings.toml.'
                log.unreadable(at, Unreadable(f'`date_order` cannot be "{value}".', fix))
            else:
                order = "dmy" if written == "dmy" else "mdy"
    return order


def _list_fields(role: str, columns: list[Column | None]) -> dict[str, list[int]]:
    names, renamed = _LISTS[role]
    fields: dict[str, list[int]] = {}
    for weak in (False, True):
        found: dict[str, list[int]] = {}
        for position, column in enumerate(columns):
            if column and column.weak == weak and not column.number and column.role in (None, "own"):
                found.setdefault(renamed.get(column.quantity, column.quantity), []).append(position)
        fields = found | fields
    return {name: fields[name] for name in names if name in fields}


def read_list(files: list[RawFile], role: str, headers: Headers, log: Log) -> pl.DataFrame:
    """The rows of events.csv, players.csv or aliases.csv, as text."""
    names = _LISTS[role][0]

    def fits(columns: list[Column | None]) -> bool:
        found = _list_fields(role, columns).keys()
        if role == "players":  # a title such as "Player list" is not a header, but one column of names has one
            return bool(found & {"player", "pin"}) and (len(found) > 1 or len(columns) == 1)
        return (
            len(found) == len(names)
            if role == "aliases"
            else "event" in found and (len(found) > 1 or len(columns) == 1)
        )

    frames = [pl.DataFrame(schema={"at": pl.Int64} | dict.fromkeys(names, pl.String))]
    finder = HeaderFinder(headers, fits)
    for file in files:
        tables = [(at, finder.find(sheet, at)) for at, sheet in sheets_of(file, log) if not sheet.hidden]
        if tables and not any(table for _, table in tables):
            log.unreadable(
                tables[0][0], Unreadable("No header was found.", f"It needs columns such as: {_NEEDS[role]}.")
            )
        for at, table in tables:
            if table is None:
                log.source(at).note = "no header that we know"
                continue
            fields = _list_fields(role, table.header.columns)
            if twice := [positions for positions in fields.values() if len(positions) > 1]:
                one, other = (table.header.cells[position] for position in twice[0][:2])
                log.unreadable(
                    at,
                    Unreadable(f'The headers "{one}" and "{other}" mean the same.', "Keep one.", table.at % SHEET),
                )
                continue
            plan = Plan(
                "list",
                tuple(((name, None), found[0]) for name, found in fields.items()),
                len(table.header.cells),
            )
            describe(log, table, plan)
            frame = drop_repeated_headers(split_cells([table], plan, log), [table], plan)
            totals = [text for text in frame["first"].filter(frame["cells"] < len(fields)) if is_word(text, "total")]
            frame = frame.filter(~pl.col("first").is_in(totals))
            frames.append(frame.select("at", **{name: pl.col(str(found[0])) for name, found in fields.items()}))
    return pl.concat(frames, how="diagonal")


def _aliases(files: list[RawFile], log: Log) -> Aliases:
    aliases: Aliases = {}
    plain, first = Headers({}), dict[tuple[str, str], tuple[int, str]]()
    for at, written, alias, name in read_list(files, "aliases", plain, log).iter_rows():
        try:
            if not alias and not name:
                continue
            kind = values.choice("alias_kind", written or "")
            if not alias or not (name or kind == "bye"):
                raise values.BadValue("needs both an alias and a name", "Fill in both.")
            if kind == "column" and fold(name) != IGNORED and not plain.read(name):
                raise values.BadValue(
                    f'cannot name "{name}"',
                    "Name a column of the canonical layout, such as op_1, or `ignore`.",
                )
            other_at, other = first.setdefault((kind, fold(alias)), (at, fold(name or "")))
            if other != fold(name or ""):
                raise values.BadValue(f'"{alias}" already has another name in {log.place(other_at)}', "Keep one.")
            aliases.setdefault(kind, {})[alias] = name or ""
        except values.BadValue as fault:
            log.add(
                at,
                Problem(
                    "error",
                    "bad_alias",
                    f'The alias of kind "{written or ""}" {fault.fault}.',
                    fault.fix,
                    value=alias,
                ),
            )
    return aliases


def read_context(files: list[RawFile], log: Log) -> Context:
    by_role = {role: [file for file in files if file.role == role] for role in ("season", "settings", *_LISTS)}
    rules = _rules(by_role["season"], log)
    order, aliases = _date_order(by_role["settings"], log), _aliases(by_role["aliases"], log)
    headers = Headers(aliases.get("column", {}))
    events, players = (
        type_columns(read_list(by_role[role], role, headers, log), rules, aliases, order, log)
        for role in ("events", "players")
    )
    log.each(
        events.filter(pl.col("event").is_null()),
        "error",
        "no_event",
        "The row names no event.",
        "Write its name.",
    )
    nobody = pl.col("player").is_null() & pl.col("pin").is_null()
    log.each(players.filter(nobody), "error", "no_player", "The row names no player.", "Write a name or a PIN.")
    return Context(rules, order, aliases, headers, events.drop_nulls("event"), players.filter(~nobody))


def fill_facts(rows: pl.DataFrame, files: list[RawFile], log: Log) -> pl.DataFrame:
    """Fills the blanks in each FILE from FILE.toml, which `its add` writes from its options."""
    given: dict[str, dict[str, str]] = {}
    for file in (file for file in files if file.role == "facts"):
        at, toml = _toml(file, log)
        for key, value in (toml or {}).items():
            if key in FILE_FACTS:
                given.setdefault(key, {})[file.name[: -len(".toml")]] = as_text(value)
            else:
                log.unreadable(
                    at, Unreadable(f"The key `{key}` is not known.", f"The keys are {', '.join(FILE_FACTS)}.")
                )
    for key, by_file in given.items():
        rows = rows.with_columns(given=log.per_file(by_file, pl.String))
        unused = rows.drop_nulls("given").filter((pl.col(key) != pl.col("given")).fill_null(False).all().over(SHEET_OF))
        message = f'The file has its own {key}, "{{{key}}}", which counts instead of "{{given}}".'
        log.each(
            unused.unique("given", keep="first", maintain_order=True),
            "warning",
            "fact_unused",
            message,
            "",
            "given",
        )
        rows = rows.with_columns(pl.col(key).fill_null(pl.col("given"))).drop("given")
    return rows
