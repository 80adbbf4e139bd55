"""Small workspaces, and the command line in this process."""

import csv
import io
import itertools
import json
import runpy
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

from its_analytics import Workspace
from its_analytics.cli import main
from its_analytics.folders import Folders
from its_analytics.ingest.read.files import in_memory
from its_analytics.workspace.reading import read
from its_analytics.workspace.stamp import Inputs

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests" / "cases"
HEADER = "event,date,round,player_1,op_1,player_2,op_2\n"
CUP = HEADER + "Cup,2025-03-15,1,Ash,7,Birch,3\nCup,2025-03-15,1,Cedar,5,Dunn,5\nCup,2025-03-15,2,Ash,2,Cedar,9\n"
OPEN = HEADER + "Open,2025-05-01,1,Elm,7,Fir,3\n"
_FIRST_BUILDS = {}  # the files of data/warehouse, by the fingerprint of their inputs


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


def _run(program, argv, stdin="", screen=None):
    """A `screen` gets the output and the messages together."""
    out, err, handler = screen or io.StringIO(), screen or io.StringIO(), signal.getsignal(signal.SIGINT)
    with (
        mock.patch.object(sys, "argv", list(map(str, argv))),
        mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()))),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ended,
    ):
        program()
    signal.signal(signal.SIGINT, handler)
    return Ran(ended.value.code, out.getvalue(), err.getvalue())


def its(folder, *arguments, stdin="", screen=None):
    return _run(main, ["its", "-C", folder, *arguments], stdin, screen)


def script(path, *arguments):
    """Runs a Python script of the project in this process, which saves importing everything again."""
    return _run(lambda: runpy.run_path(str(ROOT / path), run_name="__main__"), [ROOT / path, *arguments])


def full_disk(room):
    """For `process`: no file can grow past so many bytes."""
    return (
        "import resource, signal; signal.signal(signal.SIGXFSZ, signal.SIG_IGN); "
        f"resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
    )


class Killed(BaseException):
    pass


def dying(after, *changes):
    """After so many calls of the `changes`, each an owner and a name, all further ones fail: nothing can tidy up."""
    stack, calls = ExitStack(), itertools.count()

    def mortal(real):
        def call(*arguments, **options):
            if next(calls) >= after:
                raise Killed
            return real(*arguments, **options)

        return call

    for owner, name in changes:
        stack.enter_context(mock.patch.object(owner, name, mortal(getattr(owner, name))))
    return stack


def process(*arguments, first="pass", **options):
    """A command in a process of its own, after the Python statements `first`."""
    code = f"{first}\nimport its_analytics.__main__"
    return subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True, **options)


def pipeline(name, folder, *arguments, check=True):
    ran = script(f"pipelines/{name}.py", "-C", folder, *arguments)
    assert ran.status == 0 or not check, ran.err
    return subprocess.CompletedProcess(name, ran.status, ran.out, ran.err)


def encoded(content):
    return content.encode() if isinstance(content, str) else content


def put(folder, files):
    for name, content in files.items():
        path = folder / "data" / "raw" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encoded(content))
    return folder


def built(folder, files=None, **options):
    """Many tests start from the same few files. Their first build is made once, and then copied."""
    workspace, folders = Workspace(put(folder, files or {})), Folders(folder)
    is_plain_first_build = not options and not folders.warehouse.parent.exists()
    key = Inputs(folders, skip_invalid=False).fingerprint if is_plain_first_build else None
    if key in _FIRST_BUILDS:
        folders.warehouse.parent.mkdir(parents=True)
        for name, content in _FIRST_BUILDS[key].items():
            folders.warehouse.with_name(name).write_bytes(content)
        return workspace
    workspace.build(report=False, **options)
    if key and CUP in (files or {}).values():
        made = folders.warehouse.parent.iterdir()
        _FIRST_BUILDS[key] = {path.name: path.read_bytes() for path in made if path.is_file()}
    return workspace


def ingested(files):
    return read([in_memory(name, encoded(files[name])) for name in sorted(files)])


def problems(data, severity="error"):
    return [problem for problem in data.problems if problem.severity == severity and problem.code != "skipped"]


def games(files, *columns):
    """The played games of files that must be free of errors."""
    data = ingested(files)
    assert not problems(data), problems(data)
    return data.games.filter("has_result").select(columns or ("round", "id_1", "op_1", "id_2", "op_2")).rows()


def error(files):
    found = problems(ingested(files))
    assert found
    return "\n".join(map(str, found))


def warning_codes(files):
    data = ingested(files)
    assert not problems(data)
    return [problem.code for problem in problems(data, "warning")]


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def as_csv(records, **options):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(key for record in records for key in record)), **options)
    writer.writeheader()
    writer.writerows(records)
    return text.getvalue()


def copy_of(source, folder):
    shutil.copytree(source, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o755 if path.is_dir() else 0o644)
    return folder


def shared(name):
    path = ROOT.parent / "shared" / "data" / name
    if not path.is_dir():
        pytest.skip(f"the public data ../shared/data/{name} is not beside this checkout")
    return path


def all_tables(workspace, but=()):
    from its_analytics.warehouse.reader import Reader

    with Reader(Folders(workspace)) as reader:
        return {name: reader.rows(*reader.select(name)) for name in reader.tables() if name not in but}


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def fill_in(path, rng):
    """Writes scores into a workbook from `its pair`, and gives its games."""
    import openpyxl

    book = openpyxl.load_workbook(path)
    header, *lines = book["Results"].rows
    games = []
    for line in lines:
        cells = {name.value: cell for name, cell in zip(header, line, strict=True)}
        for name in ("op_1", "op_2", "vp_1", "vp_2") if cells["table"].value else ():
            cells[name].value = rng.randint(0, 10)
        games.append({name: cell.value for name, cell in cells.items()})
    book.save(path)
    return games
