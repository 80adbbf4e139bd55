"""Feeds damaged files to the readers and the warehouse: python tools/fuzz_readers.py SECONDS SEED

Anything but a message is a finding, and the file is saved. A hang or a crash of the process leaves it as `current`.
"""

import base64
import faulthandler
import io
import json
import random
import sys
import tempfile
import time
import traceback
import zipfile
from pathlib import Path

from builders import encoded, ingested, sheets
from polars.exceptions import PolarsError

from its_analytics import ItsError
from its_analytics.database import connect
from its_analytics.ingest.propose.proposal import describe
from its_analytics.ingest.read.files import in_memory
from its_analytics.names.vocabulary import TOML
from its_analytics.warehouse import create, steps
from its_analytics.workspace.incoming import proposals_for

HEADERS = [
    word + mark for words in TOML["column"].values() for word in words[:2] for mark in ("", "", " 1", " 2", " R2")
]
CELLS = [
    *(None, "-", "BYE", "Total", "Round 2", "R0", "7-3", "07-Mar", "1e9", "9" * 30, -1, 0, 1, 2, 3, 11, 300, 2.5),
    *("²", "٣", "{0}", "{", "^a.*$", "'", '"', "\n", "\u0301", "2025-13-01", "03/04/2025", "2026-01-01"),
    *("league", "Escalation", "16", "Zoé", "A0001", "ES", "yes", "|", "opponent"),
    *("W", "D", "½-½", "1-0", "0,5", "4/7/120", "a@example.org", "2025-08-31T23:30:00Z", "Final replay"),
]
SOURCES = [
    [["date", "name1", "name2", "result"]]
    + [["2025-03-15", f"P{n}", f"P{n + 1}", result] for n, result in enumerate("WDLWW")],
    [["Timestamp", "Your name", "Who did you play?", "Your OP", "Their OP", "Who went first?", "Your army code"]]
    + [
        [f"3/15/2025 {n}:04:05", f"P{n}", f"P{n + 1}", n, 3, "Me", sheets.army_code(501, "nomads", 300)]
        for n in range(5)
    ],
    [["", "Ash", "Elm", "Fir"], ["Ash", "X", "7-3 (200-100)", 4], ["Elm", "3-7", "X", None], ["Fir", 2, None, "X"]],
    [["Fecha:", "15/03/2025", None], ["Round", "Winner", "Loser"], [1, "Ash", "Elm"], [2, "Fir", "Ash"]],
    [["a", "b", "c", "d", "e", "f"]]
    + [["2025-03-15", n // 2 + 1, f"P{n % 4}", n, f"P{(n + 2) % 4}", 3] for n in range(7)],
]
QUERIES = [
    "SELECT row, c1 AS date, c3 AS player_1, c4 AS op_1, c5 AS player_2, c6 AS op_2 FROM source WHERE row > 1",
    "SELECT sheet, c1 AS row, c2 AS player_1, c3 AS player_2, c4 AS result, [c1] AS round FROM source",
    "SELECT * FROM source",
    "SELECT unnest(source) FROM source",
]
SETTINGS = [
    "columns = {result = 4}",
    "columns = {player_1 = 2, player_2 = 3, result = 4}",
    'encoding = "cp1250"',
    "first_row = 2",
    "blank_is_bye = true",
    "columns = {player_1 = 3, player_2 = 5, op = 4}",
]
LISTS = {
    "events.csv": [
        ["event", "date", "rounds", "scenarios", "kind", "extras"],
        ["Copa Ría", "2025-03-15", 5, "Supplies||X", None, None],
    ],
    "players.csv": [["pin", "name", "country", "anonymous"], ["A0001", "Zoé", "ES", "yes"], [None, "Null", "FR", None]],
    "aliases.csv": [["kind", "alias", "name"], ["player", "NA", "A0001"], ["column", "x", "op"]],
    "table.csv": [
        ["event", "date", "rounds", "place", "nick", "tp"],
        *(["T", "2025-03-15", 3, n, f"P{n}", 9] for n in (1, 2)),
    ],
}


def damage_cells(grid, rng):
    grid = [list(row) for row in grid]
    for _ in range(rng.choice([0, 1, 1, 2, 6])):
        row, column, kind = rng.choice(grid), rng.randrange(len(grid[0])), rng.randrange(6)
        if kind == 0:
            grid[0][column] = rng.choice(HEADERS)
        elif kind == 1 and len(grid[0]) > 1:
            grid = [each[:column] + each[column + 1 :] for each in grid]
        elif kind == 2:
            grid.insert(
                rng.randrange(len(grid)), rng.choice([list(row), [rng.choice(CELLS)] + [None] * (len(row) - 1)])
            )
        elif kind == 3:
            cell = rng.choice(CELLS)
            grid = [[*grid[0], rng.choice(HEADERS)], *([*each, rng.choice([cell, cell, None])] for each in grid[1:])]
        else:
            row[column] = rng.choice(CELLS)
    return [[str(cell) for cell in grid[0]], *grid[1:]]


def damage_bytes(content, rng):
    if content.startswith(b"PK") and rng.random() < 0.8:
        source, out = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
        victim = rng.choice([name for name in source.namelist() if name.endswith(".xml")])
        with zipfile.ZipFile(out, "w") as target:
            for name in source.namelist():
                target.writestr(name, damage_bytes(source.read(name), rng) if name == victim else source.read(name))
        return out.getvalue()
    data = bytearray(content)
    for _ in range(rng.choice([1, 2, 10])):
        at = rng.randrange(len(data) + 1)
        data[at : at + rng.choice([0, 1, 1, 1, 1, 9, 10**6])] = rng.choice(
            [rng.randbytes(1), b"\xff", b"", b"99999999", b'"']
        )
    return bytes(data)


def damage_json(value, rng):
    if rng.random() < 0.006:
        return rng.choice([*CELLS, [], {}, [value], True])
    if isinstance(value, dict):
        return {key: damage_json(each, rng) for key, each in value.items() if rng.random() > 0.003}
    return [damage_json(each, rng) for each in value] if isinstance(value, list) else value


def with_army_lists(rng):
    """Codes with damaged bytes, and a damaged unit file."""
    whole = base64.b64decode(sheets.army_code(501, "nomads", 300, members=[(300, 1, 2), (5, 1, 1829)]))
    codes = [base64.b64encode(damage_bytes(whole, rng)).decode() for _ in range(20)]
    rows = [f"2025-03-15,A{n},7,B{n},3,{code},L1" for n, code in enumerate(codes)]
    units = {"units": [{"id": 300, "isc": "U", "profileGroups": [{"id": 1, "options": [{"id": 2, "points": 9}]}]}]}
    lists = damage_cells(
        [["list", "unit", "option", "count", "points"], *(["L1", f"U{n}", "x", 2, 30] for n in range(3))], rng
    )
    return {
        "cup.csv": "\n".join(["date,player_1,op_1,player_2,op_2,list_1,list_2", *rows]).encode(),
        "armies/501.json": damage_bytes(json.dumps(units).encode(), rng),
        "lists.csv": sheets.save({"Sheet1": lists}, "csv", "utf-8", rng),
    }


def other_source(rng):
    """The manager's file, a platform's nested JSON, a form, a grid or a sheet that needs a proposal."""
    if rng.random() < 0.3:
        text = json.dumps(damage_json(sheets.manager_file(sheets.random_games(rng)), rng))
        return {"cup.json": rng.choice([text, text.replace("identityId", "who")])}
    grid = damage_cells(rng.choice(SOURCES), rng)[rng.choice([0, 0, 0, 1]) :]
    content = sheets.save({"Sheet1": grid}, "csv", "utf-8", rng)
    files = {"cup 2025-03-15.csv": damage_bytes(content, rng) if rng.random() < 0.2 else content}
    return files | ({"cup 2025-03-15.csv.toml": rng.choice(SETTINGS)} if rng.random() < 0.2 else {})


def workspace(rng):
    if rng.random() < 0.2:
        return with_army_lists(rng)
    if rng.random() < 0.5:
        files = {name: encoded(content) for name, content in other_source(rng).items()}
        if rng.random() < 0.3:
            query = rng.choice(QUERIES).encode()
            files[f"{next(iter(files))}.sql"] = damage_bytes(query, rng) if rng.random() < 0.3 else query
        return files
    files = {}
    for stem in ("cup", "cup (1)")[: rng.choice([1, 1, 2])]:
        extension = rng.choice([*sheets.FORMATS, "csv", "csv", "csv"])
        book = sheets.lay_out(sheets.random_games(rng), rng.choice(sheets.LAYOUTS), rng.choice(list(sheets.WORDS)), rng)
        try:
            content = sheets.save(
                {name: damage_cells(grid, rng) for name, grid in book.items()},
                extension,
                rng.choice(sheets.ENCODINGS),
                rng,
            )
        except (ValueError, TypeError, PolarsError):  # the writer's own refusal
            content = None
        if content:
            files[f"{stem}.{extension}"] = damage_bytes(content, rng) if rng.random() < 0.4 else content
    for name in rng.sample(list(LISTS), rng.choice([0, 0, 1, 2])):
        files[name] = sheets.save({"Sheet1": damage_cells(LISTS[name], rng)}, "csv", "utf-8", rng)
    return files


def try_out(files, rng):
    data = ingested(files)
    assert all(str(problem) for problem in data.problems)
    raw = [in_memory(name, content) for name, content in files.items()]
    for proposal in proposals_for(raw, raw):
        assert describe(proposal)
    if data.can_skip and data.events.height and rng.random() < 0.15:
        with connect() as db:
            steps.fill(db, data)
            create.check_invariants(db)


def main(seconds, seed):
    out, end, found, runs = Path(tempfile.mkdtemp(prefix="fuzz-")), time.monotonic() + seconds, set(), 0
    print(f"Findings go to {out}", flush=True)
    while time.monotonic() < end:
        rng, runs = random.Random(f"{seed}/{runs}"), runs + 1
        files = workspace(rng)
        current = out / "current"
        current.mkdir(exist_ok=True)
        for old in current.iterdir():
            old.unlink()
        for name, content in files.items():
            (current / name).write_bytes(content)
        faulthandler.dump_traceback_later(30, exit=True)
        try:
            try_out(files, rng)
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt):
                raise
            ours = [frame for frame in traceback.extract_tb(error.__traceback__) if "its_analytics" in frame.filename]
            place = f"{Path(ours[-1].filename).name}:{ours[-1].lineno}" if ours else ""
            if place not in found or isinstance(error, ItsError):
                found.add(place)
                print(f"{current.rename(out / str(runs))}: {place} {error!r:.200}", flush=True)
    print(f"{runs} workspaces, {len(found)} findings")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1]), sys.argv[2]))
