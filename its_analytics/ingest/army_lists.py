"""Finds the units of each army list, in lists.csv or from an Army code and the app's unit files.

Each list has a key. The key of an Army code holds only the army and its members, and leaves out the list's name.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

import msgspec
import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import apply, mapped
from its_analytics.ingest.lists import ListKind, read_list
from its_analytics.ingest.read.encoding import as_plain_utf8
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.recognise.header_words import Headers, Meaning
from its_analytics.ingest.sources import SHEET_OF, Source, Sources
from its_analytics.names.army_codes import ArmyList, Member
from its_analytics.names.vocabulary import is_total, meanings
from its_analytics.text import best_spelling, fold

_NAMED, _CODED = "named ", "coded "
_COLUMNS = ("list", "unit", "option", "count", "points")
_UNIT_LIST = ListKind(_COLUMNS, needed=(("list",), ("unit",)), renamed={}, example=("list", "unit"))
UNITS = {"key": pl.String, "unit": pl.String, "option": pl.String, "count": pl.Int64, "points": pl.Int64}


def key_of_name(name: str) -> str:
    return _NAMED + fold(name)


def key_of_code(army: ArmyList) -> str:
    members = sorted(member for group in army.groups for member in group)
    return _CODED + " ".join([str(army.army_id), *("-".join(map(str, member)) for member in members)])


def _whole(text: str) -> int | None:
    found = re.fullmatch(r"([0-9]{1,6})([.,]0+)?", text)
    return int(found[1]) if found else None


def _in_one_spelling(rows: pl.DataFrame, column: str) -> pl.Expr:
    spellings: dict[str, dict[str, int]] = {}
    for text, uses in rows[column].drop_nulls().value_counts().iter_rows():
        spellings.setdefault(fold(text), {})[text] = uses
    return mapped(column, {text: best_spelling(alike) for alike in spellings.values() for text in alike})


def _headers() -> Headers:
    headers = Headers({})
    headers.known = {word: Meaning(column) for word, column in meanings("list_column").items()}
    return headers


def read_named_lists(files: list[RawFile], sources: Sources, findings: Findings) -> pl.DataFrame:
    """Returns the rows of lists.csv as UNITS. If a list has a faulty row, its units are null: it counts as unknown."""
    if not files:
        return pl.DataFrame(schema=UNITS)
    rows = read_list(files, _UNIT_LIST, _headers(), sources, findings)
    is_sum = apply(rows, "unit", is_total, pl.Boolean).fill_null(False)
    findings.each("bad_list_row", rows.filter(is_sum), why="total")
    # A list's name may be written only on its first row.
    rows = rows.with_columns(pl.col("list").forward_fill().over(SHEET_OF)).filter(~is_sum)
    numbers = {name: apply(rows, name, _whole, pl.Int64) for name in ("count", "points")}
    faults = {
        "list": pl.col("list").is_null(),
        "unit": pl.col("unit").is_null(),
        "count": pl.col("count").is_not_null() & (numbers["count"].fill_null(0) < 1),
        "points": pl.col("points").is_not_null() & numbers["points"].is_null(),
    }
    for why, is_faulty in faults.items():
        findings.each("bad_list_row", rows.filter(is_faulty), why=why)
    rows = rows.with_columns(key=apply(rows, "list", key_of_name), is_faulty=pl.any_horizontal(faults.values()))
    return rows.drop_nulls("key").select(
        "key",
        unit=pl.when(~pl.col("is_faulty").any().over("key")).then(_in_one_spelling(rows, "unit")),
        option=_in_one_spelling(rows, "option"),
        count=numbers["count"].fill_null(1),
        points=numbers["points"],
    )


class _Option(msgspec.Struct):
    id: int
    name: str = ""
    points: int | None = None


class _ProfileGroup(msgspec.Struct):
    id: int
    options: list[_Option] = []


class _Unit(msgspec.Struct, rename="camel"):
    id: int
    isc: str = ""
    profile_groups: list[_ProfileGroup] = []


class _UnitFile(msgspec.Struct):
    units: list[_Unit]


def _read_unit_files(files: list[RawFile], sources: Sources, findings: Findings) -> dict[int, dict[int, _Unit]]:
    """Each army's units, by their ids."""
    armies = {}
    for file in files:
        at = sources.open(Source(file, None, "the Army app's unit file"))
        try:
            units = msgspec.json.decode(as_plain_utf8(file.data, None), type=_UnitFile).units
        except (msgspec.DecodeError, RecursionError, Unreadable):
            findings.add("bad_unit_file", at)
        else:
            armies[int(file.stem)] = {unit.id: unit for unit in units}
    return armies


def _described(member: Member, units: dict[int, _Unit]) -> tuple[str, str, int | None]:
    """Returns a member's unit, option and cost. The option includes its ids, as many options share a name."""
    unit, ids = units.get(member.unit, _Unit(member.unit)), f"{member.group}-{member.option}"
    options = (option for group in unit.profile_groups if group.id == member.group for option in group.options)
    option = next((option for option in options if option.id == member.option), _Option(member.option))
    cost = option.points if abs(option.points or 0) < 10**6 else None
    return unit.isc.strip() or str(unit.id), f"{option.name} ({ids})" if option.name else ids, cost


def _coded_units(key: str, armies: dict[int, dict[int, _Unit]]) -> Iterator[tuple[str, str, str, int, int | None]]:
    army_id, *members = key.removeprefix(_CODED).split()
    for ids, count in Counter(members).items():
        unit, option, cost = _described(Member._make(map(int, ids.split("-"))), armies.get(int(army_id), {}))
        yield key, unit, option, count, cost and cost * count


def units_of(
    keys: Iterable[str], named: pl.DataFrame, unit_files: list[RawFile], sources: Sources, findings: Findings
) -> pl.DataFrame:
    """Returns the UNITS of the lists in lists.csv, and of the Army codes among `keys`."""
    armies = _read_unit_files(unit_files, sources, findings)
    coded = sorted(key for key in keys if key.startswith(_CODED))
    if lacking := sorted({int(key.split()[1]) for key in coded} - armies.keys()):
        findings.add("no_unit_file", armies=lacking, first=lacking[0])
    rows = [row for key in coded for row in _coded_units(key, armies)]
    return pl.concat([named.drop_nulls("unit"), pl.DataFrame(rows, schema=UNITS, orient="row")])
