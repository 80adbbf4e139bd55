"""No command destroys what a user has, and no input goes missing without a word."""

import errno
import os
import shutil
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path
from unittest import mock

import duckdb
import pytest
from helpers import CUP, OPEN, Killed, all_tables, built, copy_of, dying, its, put, rows, snapshot

from its_analytics import InputError, WarehouseError, Workspace, writing
from its_analytics.folders import Folders
from its_analytics.warehouse.export import write_lists
from its_analytics.warehouse.reader import Reader
from its_analytics.workspace import close, rebuild

BARE = "player_1,op_1,player_2,op_2\nElm,7,Fir,3\n"
MINE = "name,notes\nAsh,owes me a beer\n"
pytestmark = pytest.mark.skipif(os.name == "nt", reason="it needs POSIX links and locks")


@pytest.fixture(scope="module")
def first_build(tmp_path_factory):
    folder = put(tmp_path_factory.mktemp("first"), {"a.csv": CUP})
    close.close_season(Folders(folder), "16", again=False, tell=print)
    return folder


@pytest.fixture
def club(first_build, tmp_path, monkeypatch):
    """Three games, built, in a closed season. It is the current folder."""
    monkeypatch.chdir(copy_of(first_build, tmp_path / "club"))
    return Path()


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def inputs():
    return snapshot(Path("data/raw")) | snapshot(Path("data/closed"))


# The warehouse


def test_writers_are_kept_out_while_the_analysts_files_run(club, monkeypatch):
    code = "import duckdb; duckdb.connect('data/warehouse/its.duckdb').execute('CREATE TABLE mine (a INT)')"
    tries, real = [], rebuild.run_analyst_files

    def beside_a_writer(*arguments):
        problems = real(*arguments)
        tries.append(subprocess.run([sys.executable, "-c", code], capture_output=True, text=True))
        return problems

    monkeypatch.setattr(rebuild, "run_analyst_files", beside_a_writer)
    write("data/sql/a.sql", "SELECT 1 AS a")
    built(club)
    assert "lock" in tries[0].stderr


def test_a_table_made_while_the_files_are_being_read_is_kept(club, monkeypatch):
    real = rebuild.read

    def beside_a_writer(files, **options):
        with duckdb.connect("data/warehouse/its.duckdb") as db:
            db.execute("CREATE TABLE mine (a INT)")
        return real(files, **options)

    monkeypatch.setattr(rebuild, "read", beside_a_writer)
    assert "holds mine, which a build" in its(club, "build", "--force", "--no-report").err


def test_a_column_added_by_hand_is_kept(club):
    write("data/sql/a.sql", "CREATE TABLE leaders AS SELECT 1 AS a")
    built(club)
    with duckdb.connect("data/warehouse/its.duckdb") as db:
        for table in ("players", "leaders"):
            db.execute(f"ALTER TABLE {table} ADD COLUMN note VARCHAR DEFAULT 'mine'")
    assert "holds leaders.note, players.note, which a build" in its(club, "build", "--no-report").err
    with duckdb.connect("data/warehouse/its-kept-1.duckdb") as kept:
        assert kept.sql("SELECT note FROM players UNION SELECT note FROM leaders").fetchall() == [("mine",)]
    write("data/sql/a.sql", "CREATE TABLE leaders AS SELECT 1 AS b")
    assert "kept" not in its(club, "build", "--no-report").err


@pytest.mark.parametrize(
    "query",
    [
        "USE memory; DETACH its; ATTACH '{path}' AS w; DELETE FROM w.rankings",
        "COPY (SELECT 1) TO '{path}' (FORMAT csv)",
        "COPY (SELECT 1) TO '{path}.wal' (FORMAT csv)",
        "COPY (SELECT 1) TO '.tmp/mine.csv'",
        "EXPLAIN ANALYZE COPY (SELECT 1) TO '.tmp/mine.csv'",
        "FROM read_text('.tmp/mine.csv')",
        "EXPORT DATABASE '.tmp'",
    ],
)
def test_read_only_means_it(club, query):
    write(".tmp/mine.csv", MINE)
    query, before = query.format(path=Path("data/warehouse/its.duckdb").absolute()), snapshot(club)
    assert its(club, "sql", query).status == 1
    with pytest.raises(WarehouseError):
        Workspace().query(query)
    assert snapshot(club) == before


def test_a_query_may_still_make_temporary_things(club):
    query = "CREATE TEMP TABLE t AS FROM games; CREATE TEMP MACRO two() AS 2; SELECT two() * count(*) AS n FROM t"
    assert its(club, "sql", query, "--format", "json").json() == [{"n": 6}]


def test_analysts_files_reach_no_file(club):
    write(".tmp/mine.csv", MINE)
    for n, path in enumerate([".tmp/mine.csv", "data/warehouse/.building/new.duckdb", "data/warehouse/its.duckdb"]):
        write(f"data/sql/{n}.sql", f"CREATE TABLE copied_{n} AS FROM read_blob('{Path(path).absolute()}')")
    workspace = built(club)
    assert [name for name in workspace.tables() if name.startswith("copied")] == []
    assert workspace.table("problems")["code"].to_list() == ["sql_failed"] * 3


# What we write


def test_inputs_and_closed_seasons_are_never_outputs(club):
    write("shared/results.csv", OPEN)
    write("elsewhere/world.csv", OPEN)
    Path("data/raw/shared").symlink_to(Path("shared").absolute())
    Path("data/raw/linked.csv").symlink_to(Path("elsewhere/world.csv").absolute())
    Path("elsewhere/games.csv").symlink_to(Path("data/raw/a.csv").absolute())
    before = inputs() | snapshot(Path("shared")) | snapshot(Path("elsewhere"))
    for out in ("data/raw", "data/raw/new", "data/closed/16", "shared", "shared/new", "elsewhere"):
        ran = its(club, "export", "--out", out)
        assert (ran.status, "which builds read" in ran.err) == (1, True), out
        with Reader(Folders(club)) as reader, pytest.raises(InputError, match="which builds read"):
            write_lists(reader, "16", Path(out))
    assert inputs() | snapshot(Path("shared")) | snapshot(Path("elsewhere")) == before


def test_an_export_replaces_its_own_files_and_no_others(club):
    formats = ("csv", "parquet", "xlsx")
    for format in formats:
        write(f"players.{format}", MINE)
    for files in ({}, {"b.csv": OPEN}):
        built(club, files)
        for format in formats:
            ran = its(club, "export", "--out", ".", "--format", format, "--table", "players", "--table", "games")
            assert (ran.status, ran.err.count("did not overwrite"), f"players.new.{format}" in ran.err) == (0, 1, True)
    for format in formats:
        assert Path(f"players.{format}").read_text() == MINE
        assert len(list(club.glob(f"*.{format}"))) == 3
    assert len(rows(Path("games.csv"))) == 4


def test_an_export_that_somebody_has_added_to_is_kept(club):
    [path] = Workspace().export("out", table="players")
    path.write_bytes(theirs := path.read_bytes().replace(b"\n", b",note\n"))
    with pytest.warns(UserWarning, match="did not overwrite"):
        assert Workspace().export("out", table="players") == [Path("out/players.new.csv")]
    assert path.read_bytes() == theirs


def test_simulating_again_keeps_a_users_files(tmp_path):
    again = ("simulate", "--games", 30, "--out", tmp_path / "data/raw")
    assert its(tmp_path, *again).status == its(put(tmp_path, {"simulated-mine.csv": CUP}), *again).status == 0
    before = snapshot(put(tmp_path, {"players.csv": "pin,name,country\nA0001,Ash,ES\n"}))
    assert "players.csv is not a simulated file" in its(tmp_path, *again).err
    assert snapshot(tmp_path) == before
    assert (tmp_path / "data/raw/simulated-mine.csv").exists()


def test_only_one_of_two_pairings_is_saved(club, monkeypatch):
    real = writing.sync
    monkeypatch.setattr(writing, "sync", lambda path: (write("next.csv", MINE), real(path)))  # the other is quicker
    write("list.txt", "Ash\nCedar")
    ran = its(club, "pair", "Cup", "--players", "list.txt", "--out", "next.csv")
    assert (ran.status, "Saved" in ran.err, Path("next.csv").read_text()) == (1, False, MINE)


def test_writers_leave_each_others_partial_files_alone_and_clear_dead_ones(tmp_path):
    path = tmp_path / "games.csv"
    dead = subprocess.Popen([sys.executable, "-c", ""])
    dead.wait()
    write(tmp_path / f".games-csv.{dead.pid}.partial", "half")
    with writing.atomic_write(path) as slow, ThreadPoolExecutor() as other:
        other.submit(writing.write_whole, path, "quick").result()
        slow.write(b"slow")
    assert snapshot(tmp_path) == {path: b"slow"}


def test_many_files_cost_one_look_at_their_folder(tmp_path):
    with mock.patch.object(Path, "glob", autospec=True, side_effect=Path.glob) as looking:
        for n in range(5):
            writing.write_whole(tmp_path / f"{n}.csv", "x")
    assert (looking.call_count, len(snapshot(tmp_path))) == (1, 5)


def test_a_killed_closing_leaves_the_old_lists_or_the_new(club):
    write("data/closed/16/minutes.txt", MINE)
    old = snapshot(Path("data/closed"))
    built(club, {"b.csv": OPEN})
    seen = set()
    for survives in count():
        with suppress(Killed), dying(survives, (Path, "replace"), (shutil, "rmtree")):
            close.close_season(Folders(club), "16", again=True, tell=print)
            break
        codes = [problem.message for problem in Workspace().build(report=False).problems]
        is_old = snapshot(Path("data/closed")) == old
        assert (bool(codes), "checksums" in "".join(codes)) == (is_old, False)
        assert Path("data/closed/16/minutes.txt").read_text() == MINE
        seen.add(is_old)
    assert seen == {True, False}


def test_a_closed_list_that_has_changed_is_noticed_and_kept(club):
    write("data/closed/16/world.csv", MINE)
    assert "have changed since you closed it: world.csv" in its(club, "build", "--no-report").err
    close.close_season(Folders(club), "16", again=True, tell=print)
    assert Path("data/closed/16/world.kept-1.csv").read_text() == MINE
    assert "checksums" not in its(club, "build", "--no-report").err


@pytest.mark.parametrize("room", range(4))
def test_an_add_that_fills_the_disk_changes_nothing(club, monkeypatch, room):
    write("new.csv", BARE)
    Workspace().add("new.csv", date="2025-05-01", report=False)
    write("new.csv", BARE.replace("7", "8"))
    before, tables, writes, real = inputs(), all_tables(club), count(), os.fsync

    def full(descriptor):
        if next(writes) >= room:
            raise OSError(errno.ENOSPC, "No space left on device")
        real(descriptor)

    monkeypatch.setattr(os, "fsync", full)
    assert its(club, "add", "new.csv", "--replace", "--date", "2025-05-01", "--k", 64, "--no-report").status == 1
    assert (inputs(), all_tables(club)) == (before, tables)


# What we read


def test_a_linked_folder_that_is_away_stops_the_build_that_would_lose_its_events(club):
    write("drive/open.csv", OPEN)
    Path("data/raw/shared").symlink_to(Path("drive").absolute())
    built(club)
    Path("drive").rename("unplugged")
    ran = its(club, "build", "--no-report")
    assert (ran.status, "shared: This is a link to a folder" in ran.err, Workspace().events().height) == (1, True, 2)
    assert "These have errors: shared" in its(club, "build", "--no-report", "--skip-invalid").err
    assert its(club, "build", "--no-report").status == 1


def test_a_link_that_never_led_anywhere_is_a_warning(club):
    Path("data/raw/shared").symlink_to("nowhere")
    for _ in range(2):
        ran = its(club, "build", "--no-report")
        assert (ran.status, "shared: This link points to something that is missing" in ran.err) == (0, True)


def test_a_files_facts_follow_a_change_of_case_and_are_missed_after_any_other(tmp_path):
    workspace = built(tmp_path, {"Cup.csv": OPEN, "cup.csv.toml": "k = 64"})
    assert workspace.events()["k"].to_list() == [64]
    (tmp_path / "data/raw/Cup.csv").rename(tmp_path / "data/raw/Cups.csv")
    ran = its(put(tmp_path, {"Cups.toml": "k = 64"}), "build", "--no-report")
    assert ran.status == 1
    assert all(f"{name}: We cannot find the results" in ran.err for name in ("cup.csv.toml", "Cups.toml"))


@pytest.mark.parametrize("name", [".2026/open.csv", "a/__MACOSX/open.csv", "demo/open.csv", "..\\open.csv", "open.doc"])
def test_add_refuses_a_name_that_no_build_reads(club, name):
    write("new.csv", OPEN)
    before = inputs()
    ran = its(club, "add", "new.csv", "--name", name, "--no-report")
    assert (ran.status, "Added" in ran.err, inputs()) == (1, False, before)


def test_add_replaces_a_file_however_its_name_is_spelt(club):
    decomposed = unicodedata.normalize("NFD", "Ría.csv")
    put(club, {decomposed: OPEN})
    for op, name in enumerate(["./Ría.csv", "Ría.csv", decomposed], 8):
        write("new.csv", OPEN.replace("7", str(op)))
        assert its(club, "add", "new.csv", "--name", name, "--replace", "--no-report").status == 0
        assert (len(list(Path("data/raw").iterdir())), Workspace().standings("Open")["op"].to_list()) == (2, [op, 3])


def test_a_wish_in_a_folder_that_is_away_or_empty_cannot_be_skipped(club):
    write("drive/signup.csv", "Name,Stay anonymous?\nAsh,yes")
    Path("data/raw/shared").symlink_to(Path("drive").absolute())
    built(club)
    Path("drive").rename("unplugged")
    assert its(club, "build", "--no-report", "--skip-invalid").status == 1
    Path("drive").mkdir()
    assert its(club, "build", "--no-report", "--skip-invalid").status == 1
    assert "Ash" not in Workspace().table("players")["player_name"]
