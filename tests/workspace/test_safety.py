"""A build left running: failures, rivals, readers, and damaged files."""

import errno
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pytest
from helpers import CUP, OPEN, all_tables, built, copy_of, full_disk, its, process, put, snapshot

from its_analytics import WarehouseError, Workspace
from its_analytics.folders import Folders
from its_analytics.warehouse import create, publish, steps
from its_analytics.workspace import lock, rebuild
from its_analytics.workspace.stamp import Inputs

ITS = [sys.executable, "-m", "its_analytics"]
posix = pytest.mark.skipif(os.name == "nt", reason="it needs POSIX signals, limits or renames")


@pytest.fixture(scope="module")
def first_build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    built(folder, {"a.csv": CUP})
    return folder


@pytest.fixture
def club(first_build, tmp_path):
    """Three games are built, and a fourth waits."""
    return put(copy_of(first_build, tmp_path), {"b.csv": OPEN})


def warehouse(folder):
    return folder / "data/warehouse/its.duckdb"


def game_count(folder):
    return Workspace(folder).table("games").height


def leftovers(folder):
    return sorted({path.name for path in warehouse(folder).parent.iterdir()} - {"its.duckdb", ".lock", ".stamp"})


@contextmanager
def other_process(code):
    """Runs `code`, and stays alive until it is killed at the end."""
    with subprocess.Popen([sys.executable, "-c", f"{code}\nprint(flush=True); input()"], stdin=-1, stdout=-1) as other:
        assert other.stdout.readline()
        try:
            yield other
        finally:
            other.kill()


def client(folder, sql="SELECT 1", read_only=False):
    return other_process(
        f"import duckdb; db = duckdb.connect({str(warehouse(folder))!r}, {read_only}); db.execute({sql!r})"
    )


STEPS = {"fill": steps, "stage_ledger": steps, "create_internal": rebuild, "check_invariants": create}
STEPS |= {"write_stamp": rebuild, "sync": publish, "_replace": publish}


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("when", ["before", "after"])
def test_a_disk_that_is_full_at_any_step_leaves_a_whole_warehouse(club, monkeypatch, step, when):
    module = STEPS[step]
    real = getattr(module, step)

    def failing(*arguments):
        if when == "after":
            real(*arguments)
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(module, step, failing)
        ran = its(club, "build", "--no-report")
    assert (ran.status, "No space left" in ran.err) == (1, True)
    assert game_count(club) == (4 if (step, when) == ("_replace", "after") else 3)
    built(club)
    assert (game_count(club), leftovers(club)) == (4, [])


@posix
def test_a_disk_that_fills_up(club):
    ran = process("-C", club, "build", first=full_disk(20_000))
    assert (ran.returncode, "Traceback" in ran.stderr, game_count(club), leftovers(club)) == (1, False, 3, [])


@posix
@pytest.mark.parametrize("number", [signal.SIGINT, 9])
def test_ctrl_c_is_quiet_and_a_kill_is_cleared_up(club, number):
    stop = (
        "import os; from its_analytics.warehouse import create; "
        f"create.check_invariants = lambda db: os.kill(os.getpid(), {int(number)})"
    )
    ran = process("-C", club, "build", first=stop)
    assert (ran.returncode, ran.stderr, game_count(club)) == (130 if number == signal.SIGINT else -9, "", 3)
    built(club)
    assert (game_count(club), leftovers(club)) == (4, [])


def test_a_failed_export_leaves_the_old_file(club, monkeypatch):
    its(club, "export", "--table", "games", "--out", club / "out")
    before = snapshot(club / "out")
    with duckdb.connect(warehouse(club)) as db:
        db.execute("DELETE FROM games")
    monkeypatch.setattr(os, "fsync", lambda _: os.close(-1))
    assert its(club, "export", "--table", "games", "--out", club / "out").status == 1
    assert snapshot(club / "out") == before


def test_a_second_build_names_the_holder_and_a_dead_one_holds_nothing(club, monkeypatch):
    monkeypatch.setattr(lock, "WAIT_SECONDS", 0.1)
    hold = f"from its_analytics.workspace.lock import *; held = locked(Folders({str(club)!r}), print); held.__enter__()"
    with other_process(hold) as holder:
        ran = its(club, "build")
        assert (ran.status, f"Waiting for the build of process {holder.pid}" in ran.err) == (1, True)
    built(club)
    assert (game_count(club), leftovers(club)) == (4, [])


@posix
def test_readers_do_not_block_a_build(club):
    with client(club, read_only=True), duckdb.connect(warehouse(club), read_only=True) as here:
        built(club)
        assert (game_count(club), here.sql("FROM games").shape[0]) == (4, 3)


def test_a_writer_stops_the_build_and_its_unsaved_work_is_kept(club):
    with client(club, "CREATE TABLE mine AS SELECT 42"):
        for command in ("build", "rankings"):
            ran = its(club, command)
            assert (ran.status, "open for writing" in ran.err) == (1, True)
    assert leftovers(club) == ["its.duckdb.wal"]
    assert "data/sql/" in its(club, "build", "--no-report").err
    assert (game_count(club), leftovers(club)) == (4, ["its-kept-1.duckdb", "its-kept-1.duckdb.wal"])
    with duckdb.connect(warehouse(club).with_name("its-kept-1.duckdb")) as kept:
        assert kept.sql("FROM mine").fetchall() == [(42,)]


def test_a_writer_in_the_same_process_stops_the_build(club):
    with duckdb.connect(warehouse(club)) as db, pytest.raises(WarehouseError, match="open for writing"):
        db.execute("CREATE TABLE mine AS SELECT 42")
        built(club)


def test_what_an_analyst_made_by_hand_is_kept(club):
    with duckdb.connect(warehouse(club)) as db:
        db.execute("CREATE TABLE my_table (a INT); CREATE VIEW my_view AS FROM games; CREATE MACRO my_macro(a) AS a")
        db.execute("CREATE SCHEMA s; CREATE TABLE s.mine (a INT)")
    theirs = warehouse(club).read_bytes()
    message = its(club, "build", "--no-report").err
    assert "its-kept-1.duckdb. It holds my_macro, my_table, my_view, s.mine, which a build" in message
    assert warehouse(club).with_name("its-kept-1.duckdb").read_bytes() == theirs


def test_a_refusal_to_replace_loses_nothing(club, monkeypatch):
    with client(club, "CREATE TABLE mine AS SELECT 42"):
        pass
    real = Path.replace

    def like_windows(source, target):
        if target == warehouse(club):
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(source, target)

    monkeypatch.setattr(Path, "replace", like_windows)
    monkeypatch.setattr(publish, "_REPLACE_PAUSE", 0)
    assert "Close it there" in its(club, "build").err
    assert (Workspace(club).table("mine").rows(), leftovers(club)) == ([(42,)], ["its.duckdb.wal"])


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"junk" * 9999,
        lambda data: data[:20_000],
        lambda data: data[:12_288] + bytes(reversed(data[12_288:])),
    ],
    ids=["empty", "junk", "cut", "scrambled"],
)
def test_a_damaged_warehouse_is_named_kept_and_replaced(first_build, tmp_path, damage):
    damaged = damage(warehouse(copy_of(first_build, tmp_path)).read_bytes())
    warehouse(tmp_path).write_bytes(damaged)
    assert "is damaged" in its(tmp_path, "rankings").err
    assert "is damaged" in its(tmp_path, "build", "--no-report").err
    assert (game_count(tmp_path), warehouse(tmp_path).with_name("its-kept-1.duckdb").read_bytes()) == (3, damaged)


def test_a_newer_format_is_refused_by_lookups_and_kept_by_a_build(club):
    with duckdb.connect(warehouse(club)) as db:
        db.execute("UPDATE internal.build SET format_version = 99")
    theirs = warehouse(club).read_bytes()
    assert "format version 99" in its(club, "rankings").err
    assert warehouse(club).read_bytes() == theirs
    built(club)
    assert (game_count(club), leftovers(club)) == (4, ["its-kept-1.duckdb"])


FAULTS = [
    "UPDATE rating_changes SET rating_after = rating_after + 1",
    "DELETE FROM results WHERE op = 7",
    "INSERT INTO players FROM players",
    "DELETE FROM events",
    "UPDATE source_files SET rows = 99",
]


def test_each_broken_invariant_is_noticed(club):
    with duckdb.connect(warehouse(club)) as db:
        create.check_invariants(db)
        for fault in FAULTS:
            db.execute(f"BEGIN; {fault}")
            with pytest.raises(WarehouseError, match="fails its own checks"):
                create.check_invariants(db)
            db.execute("ROLLBACK")


def test_a_warehouse_that_breaks_an_invariant_is_not_published(club, monkeypatch):
    real = create.check_invariants
    monkeypatch.setattr(create, "check_invariants", lambda db: real(db.execute(FAULTS[0])))
    assert "fails its own checks" in its(club, "build").err
    assert game_count(club) == 3


def test_a_build_with_nothing_to_do_says_so(club):
    def changed(**options):
        return Workspace(club).build(report=False, **options).changed

    assert [changed(), changed(), changed(force=True)] == [True, False, True]
    assert "Nothing changed" in its(club, "build", "--no-report").err
    assert Inputs(Folders(club), skip_invalid=True).fingerprint != Inputs(Folders(club), skip_invalid=False).fingerprint
    times = (club / "data/raw/a.csv").stat()
    put(club, {"a.csv": CUP.replace("7", "8")})
    os.utime(club / "data/raw/a.csv", ns=(times.st_atime_ns, times.st_mtime_ns))
    assert changed()


@pytest.mark.skipif("ITS_OLD_DUCKDB" not in os.environ, reason="ITS_OLD_DUCKDB names no folder with DuckDB 1.x in it")
def test_a_duckdb_1_client_reads_everything(demo):
    sources = [
        *Workspace(demo).tables(),
        "rankings_as_of('2025-01-01')",
        "faction_stats_where(tier := 'top')",
        "scenario_stats_where(region := 'USA')",
        "matchups_where(kind := 'tournament')",
    ]
    code = (
        f"import duckdb; db = duckdb.connect({str(warehouse(demo))!r}, True)\n"
        f"print(duckdb.__version__[0], [len(db.sql('FROM ' + s).fetchall()) for s in {sources}])"
    )
    ran = subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | {"PYTHONPATH": os.environ["ITS_OLD_DUCKDB"]},
        capture_output=True,
        text=True,
    )
    assert ran.stdout.strip() == f"1 {[Workspace(demo).query(f'FROM {source}').height for source in sources]}", (
        ran.stderr
    )


def test_locale_time_zone_hash_seed_and_threads_change_nothing(demo, tmp_path):
    copy_of(demo / "data/raw", tmp_path / "data/raw")
    odd = {
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "TZ": "Pacific/Honolulu",
        "PYTHONHASHSEED": "7",
    }
    odd |= dict.fromkeys(("POLARS_MAX_THREADS", "OPENBLAS_NUM_THREADS"), "7")
    threads = (
        "import duckdb; real = duckdb.connect; duckdb.connect = lambda config: real(config=config | {'threads': 7})"
    )
    for command in (["build", "--no-report"], ["export", "--out", tmp_path / "there"], ["rankings"]):
        process("-C", tmp_path, *command, first=threads, env=os.environ | odd, check=True)
    its(demo, "export", "--out", tmp_path / "here")
    assert all_tables(tmp_path) == all_tables(demo)
    assert [path.read_bytes() for path in sorted((tmp_path / "there").iterdir())] == [
        path.read_bytes() for path in sorted((tmp_path / "here").iterdir())
    ]


@pytest.mark.parametrize("format", ["table", "csv", "json"])
def test_a_closed_pipe_is_no_error(first_build, format):
    with subprocess.Popen([*ITS, "-C", first_build, "rankings", "--format", format], stdout=-1, stderr=-1) as ran:
        ran.stdout.close()
        assert (ran.stderr.read(), ran.wait()) == (b"", 0)
