"""The smallest input for a problem, and the checks that tests/problems/ makes of each."""

import errno
import json
import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import duckdb
import pytest
import sheets
from helpers import CUP, ROOT, built, encoded, ingested, its, put

from its_analytics import InputError, Workspace, words

PLAIN = "date,player_1,op_1,player_2,op_2"
GAME = "2025-03-15,Ash,7,Birch,3"
PINS = "event,date,player_1,pin_1,op_1,player_2,op_2\n"
TABLE = "date,rounds,place,player,tp\n"
CLUB = 'extends = "18"\nstart = 2025-01-01\nend = 2025-12-31\n'
GRID = [line.split(",") for line in CUP.splitlines()]
ANONYMOUS = {"players.csv": "name,anonymous\nBirch,yes"}


def game(**cells):
    """One game, with cells changed or added."""
    row = dict(zip(PLAIN.split(","), GAME.split(","), strict=True)) | cells
    return {"a.csv": f"{','.join(row)}\n{','.join(map(str, row.values()))}\n"}


def file(text, name="a.csv"):
    return {name: text}


def season(text):
    return {"seasons/club.toml": text}


def manager(**keys):
    return file(sheets.manager_json(**keys), "a.json")


def seasons(*people):
    return file(PINS + "\n".join(f"E{n},2025-{n % 8 + 1:02}-15,{who},7,X{n},3" for n, who in enumerate(people)))


def log(*rows):
    lines = (f"2025-03-15 {hour}:05,{row}" for hour, row in enumerate(rows, 10))
    return file("\n".join(["Timestamp,Week,Player,Opponent,Player OP,Opponent OP", *lines]))


def ruling(row):
    return {"rulings.csv": f"ruling,event,date,round,player,other,value\n{row}"}


def alias(row):
    return {"aliases.csv": f"kind,alias,name\n{row}"}


DATED = {"events.csv": "event,date\na,2025-03-15"}
QUOTES = re.compile(r"[\w}] = |--\w|\{rows|list it under")


def quoted(fix):
    return [text for text in re.findall(r"`([^`]*)`", fix) if "," in text or "=" in text]


def in_aliases(files, fix):
    """The advice quotes its rows, and then the header that they go under."""
    *rows, header = quoted(fix)
    return files | {"aliases.csv": "\n".join([header, *rows])}


def in_file(name, pattern=None, instead=None):
    """Puts the first quotation, or the match of `pattern`, at the top of a file; in place of the line `instead`."""

    def mend(files, fix):
        line = re.search(pattern, fix)[0] if pattern else quoted(fix)[0]
        lines = [each for each in files.get(name, "").splitlines() if not (instead and each.startswith(instead))]
        return files | {name: "\n".join([line, *lines])}

    return mend


def in_the_file_named(files, fix):
    return files | {re.search(r"data/raw/(\S+\.toml)", fix)[1]: quoted(fix)[0]}


def with_(more):
    return lambda files, fix: files | more


def scored(header, row="Ash,7,Birch,3"):
    return file(f"{header}\n{row}") | DATED


SEASON = "seasons/club.toml"


class Case(NamedTuple):
    """Faulty files, and where the problem must point. Rows count from 1, with the header; None is the whole file."""

    files: dict
    file: str | None
    row: int | None
    mend: Callable | None = None  # gives the files after following the fix, from the files and the fix
    option: object = None  # a value for the option of `its add` that the fix names


def entries(area):
    """The names of an area's problems: CODE, or CODE.REASON where it has reasons."""
    catalogue = tomllib.loads((ROOT / "its_analytics/words/problems" / f"{area}.toml").read_text(encoding="utf-8"))
    return sorted(
        f"{code}.{why}" if why else code for code, entry in catalogue.items() for why in entry.get("why", [None])
    )


def fix_of(name):
    code, _, why = name.partition(".")
    entry = words.catalogue("problems")[code]
    return entry.get("fixes", {}).get(why, entry.get("fix", ""))


def _as_pattern(template):
    return ".*".join(map(re.escape, re.split(r"\{[^}]*\}", template)))


def pattern_of(name):
    """Matches the problem's message, whatever its fields are."""
    code, _, why = name.partition(".")
    entry = words.catalogue("problems")[code]
    return re.compile(_as_pattern(entry["message"].replace("{why}", entry["why"][why] if why else "")), re.DOTALL)


def problems_of(files):
    try:
        return ingested(files).problems
    except InputError as error:  # a season file stops the reading
        return error.problems


def _of_entry(name, problems):
    code = name.partition(".")[0]
    published = _as_pattern(words.catalogue("problems")[code].get("published_as", code))
    return [
        each for each in problems if re.fullmatch(published, each.code) and pattern_of(name).fullmatch(each.message)
    ]


def assert_raised(name, case):
    """The files raise the problem at its file and row. Where its fix quotes something to write, that ends it."""
    found = _of_entry(name, problems_of(case.files))
    assert found, problems_of(case.files)
    assert (found[0].file, found[0].row) == (case.file, case.row)
    assert "None" not in found[0].message + found[0].fix
    if case.mend:
        after = problems_of(case.mend(case.files, found[0].fix))
        assert [each for each in after if each.severity == "error" or each.code == found[0].code] == []
    elif case.option is not None:
        _assert_option_helps(name, case)
    else:
        quotes_something = quoted(fix_of(name)) or QUOTES.search(fix_of(name))
        assert not quotes_something, "Its fix quotes something, so give the case a `mend` or an `option`."


def _assert_option_helps(name, case):
    [(file_name, content)] = case.files.items()
    put(Path(), {"events.csv": "event,date"})
    Path(file_name).write_bytes(encoded(content))
    option = re.search(r"--\w+", fix_of(name))[0]
    assert pattern_of(name).search(its(".", "check", file_name).err)
    assert option not in its(".", "check", file_name, option, case.option).err


def command(*arguments, outside=None, files=None, build=True):
    """Runs a command in a workspace of CUP, with `outside` as further files of the workspace's folder."""

    def run():
        if build:
            built(Path(), {"a.csv": CUP})
        for name, text in (outside or {}).items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text)
        return its(put(Path(), {"a.csv": CUP} | (files or {})), *arguments).err

    return run


def build(**outside):
    return command(
        "build", "--no-report", outside={f"data/{name}": text for name, text in outside.items()}, build=False
    )


def by_hand(sql):
    def run():
        built(Path(), {"a.csv": CUP})
        with duckdb.connect("data/warehouse/its.duckdb") as db:
            db.execute(sql)
        return its(".", "build", "--no-report").err

    return run


def broken_link(name="b.csv"):
    put(Path(), {"a.csv": CUP})
    Path("data/raw", name).symlink_to("nowhere")
    return its(".", "build", "--no-report").err


def folder_away():
    built(Path(), {"shared/b.csv": CUP})
    Path("data/raw/shared").rename("away")
    return broken_link("shared")


def failing_export():
    build(**{"sql/a.sql": "SELECT player_name::INTEGER FROM players"})()
    return its(".", "export", "--out", "out").err


def forbidden_file():
    put(Path(), {"a.csv": CUP})
    with mock.patch("os.fstat", side_effect=OSError(errno.EACCES, "Permission denied")):
        return its(".", "check").err


def unrecognised():
    Path("b.csv").write_text("a,b,c,d\nAsh,7,Birch,3\nBirch,2,Elm,4\nElm,5,Ash,1")
    with pytest.raises(InputError) as refusal:
        Workspace(put(Path(), {"a.csv": CUP})).add("b.csv")
    return str(refusal.value)


CLOSED = json.dumps({"season": "16", "list": [["name:ash", 1500, 1, "Spain", 1]]})
