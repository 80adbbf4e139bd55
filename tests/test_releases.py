"""What each release stored still opens, and what the releases offered is still there.

tests/released/COMMIT.zip holds the folder `data` of a small workspace, as that release built it.
"""

import errno
import inspect
import shutil
import zipfile
from functools import reduce
from types import SimpleNamespace
from unittest import mock

import duckdb
import pytest
from helpers import OPEN, ROOT, copy_of, its, put, snapshot

import its_analytics
from its_analytics import WarehouseError, Workspace
from its_analytics.cli.group import its as group
from its_analytics.folders import Folders
from its_analytics.workspace.migrate import migrate

RELEASED = ROOT / "tests" / "released"
RELEASES = ("696e5a2", "1ee26e1")
WAREHOUSE = "data/warehouse/its.duckdb"
KEPT = "data/warehouse/its-kept-1.duckdb"
SAME_TABLES = (
    "players",
    "events",
    "games",
    "results",
    "standings",
    "rating_changes",
    "rankings",
    "honours",
    "regulars",
)


def unpacked(release, folder):
    with zipfile.ZipFile(RELEASED / f"{release}.zip") as archive:
        archive.extractall(folder)
    return folder


def stored(folder, query, name=WAREHOUSE):
    """The rows of a query as DuckDB itself reads them."""
    with duckdb.connect(folder / name, read_only=True) as db:
        return db.sql(query).fetchall()


def by_hand(folder, statements):
    with duckdb.connect(folder / WAREHOUSE) as db:
        db.execute(statements)


def version(folder):
    return stored(folder, "SELECT format_version FROM internal.build")[0][0]


@pytest.fixture(scope="module", params=RELEASES)
def upgrade(request, tmp_path_factory):
    """A stored workspace, a copy of it after a lookup, and what that lookup printed."""
    before = unpacked(request.param, tmp_path_factory.mktemp("before"))
    after = copy_of(before, tmp_path_factory.mktemp("after"))
    return SimpleNamespace(before=before, after=after, ran=its(after, "rankings", "--season", "16", "--format", "json"))


@pytest.fixture
def old(tmp_path):
    return unpacked(RELEASES[-1], tmp_path)


def offered(kind):
    lines = [line.split() for line in (RELEASED / "offered.txt").read_text(encoding="utf-8").splitlines()]
    found = [words for first, *words in lines if first == kind]
    assert found
    return found


def test_commands_options_python_names_and_charts_remain(tmp_path):
    for name, *flags in offered("its"):
        assert set(flags) <= {flag for parameter in group.commands[name].params for flag in parameter.opts}, name
    for name, *parameters in offered("python"):
        found = reduce(getattr, name.split("."), its_analytics)
        if parameters:
            now = [each for each in inspect.signature(found).parameters if each != "self"]
            # A new keyword may stand anywhere, but a new positional parameter only after the old ones.
            assert [each for each in now if each in parameters] == parameters, name
            before = [each for each in parameters if each != "filters"]
            positional = [each for each in now if inspect.signature(found).parameters[each].kind.name != "KEYWORD_ONLY"]
            shared = [each for each in positional if each in before]
            assert positional[: len(shared)] == shared, name
    assert ["Problem", *its_analytics.Problem._fields] in offered("python")  # programs unpack it
    assert set(offered("charts")[0]) <= set(Workspace(tmp_path).charts())


def test_sql_reads_an_older_warehouse_as_it_is(upgrade):
    folder, files = upgrade.before, snapshot(upgrade.before)
    query = "SELECT player_name, rating FROM rankings ORDER BY ALL"
    assert [tuple(row.values()) for row in its(folder, "sql", query, "--format", "json").json()] == stored(
        folder, query
    )
    assert Workspace(folder).query(query).rows() == stored(folder, query)
    assert Workspace(folder).table("games").rows() == stored(folder, "FROM games")
    counts = " UNION ALL ".join(f"SELECT '{name}', count(*) FROM {name}" for (name,) in stored(folder, "SHOW TABLES"))
    assert sorted(Workspace(folder).query(counts).rows()) == sorted(stored(folder, counts))
    assert snapshot(folder) == files


def test_a_lookup_migrates_once_and_says_so(upgrade):
    ratings = stored(upgrade.before, "SELECT player_id, rating FROM rankings WHERE season = '16'")
    assert {row["player_id"]: row["rating"] for row in upgrade.ran.json()} == pytest.approx(dict(ratings))
    assert "we rebuilt it" in upgrade.ran.err
    assert "warning" not in upgrade.ran.err.lower()
    assert (version(upgrade.before), version(upgrade.after)) == (1, 2)
    assert migrate(Folders(upgrade.after)) == []
    assert not Workspace(upgrade.after).build(report=False).changed
    assert [path.name for path in (upgrade.after / "data/warehouse").glob("*") if "kept" in path.name] == []
    assert not (upgrade.after / "data/warehouse/.fits.zip").exists()


def test_a_migration_changes_no_input(upgrade):
    def inputs(folder):
        paths = [path for name in ("raw", "closed", "sql") for path in (folder / "data" / name).rglob("*")]
        return {path.relative_to(folder): path.read_bytes() for path in paths if path.is_file()}

    assert inputs(upgrade.after) == inputs(upgrade.before)


def test_a_migration_keeps_standings_ratings_and_the_last_diff(upgrade):
    """A league that the releases called final may now be under way."""
    with (
        duckdb.connect(upgrade.before / WAREHOUSE, read_only=True) as before,
        duckdb.connect(upgrade.after / WAREHOUSE, read_only=True) as after,
    ):
        for table in (*SAME_TABLES, "internal.changes"):
            columns = ", ".join(f'"{name}"' for name in before.table(table).columns if name != "is_final")
            query = f"SELECT {columns} FROM {table} ORDER BY ALL"
            assert after.sql(query).fetchall() == before.sql(query).fetchall(), table


def test_columns_and_macros_remain(upgrade):
    columns = (
        "SELECT table_name, column_name, data_type FROM duckdb_columns() WHERE schema_name = 'main' AND NOT internal"
    )
    assert set(stored(upgrade.before, columns)) <= set(stored(upgrade.after, columns))
    macros = "SELECT function_name, parameters FROM duckdb_functions() WHERE NOT internal"
    then, now = dict(stored(upgrade.before, macros)), dict(stored(upgrade.after, macros))
    assert {name: now[name][: len(parameters)] for name, parameters in then.items()} == then


def test_what_users_made_in_an_older_warehouse_is_kept(tmp_path):
    folder = unpacked(RELEASES[0], tmp_path)
    # That release had no table `pairings`, and today's has a column `round`.
    by_hand(folder, "CREATE TABLE pairings AS SELECT 42 AS round; CREATE VIEW best AS FROM rankings")
    by_hand(folder, "CREATE MACRO twice(n) AS 2 * n")
    (folder / "data/sql/10_regulars.sql").unlink()
    theirs = (folder / WAREHOUSE).read_bytes()
    ran = its(folder, "events")
    assert ran.status == 0
    assert "holds best, pairings, twice, which a build does not make" in ran.err
    assert "holds regulars, which the files in data/sql/ no longer make" in ran.err
    assert (folder / KEPT).read_bytes() == theirs


def remove_a_game(raw):
    (raw / "league.csv").write_text(
        (raw / "league.csv").read_text().replace("Ladder,league,02/03/2030,Birch,8,Ash,1", "")
    )


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (shutil.rmtree, "is not there"),
        (lambda raw: (raw / "new.csv").write_text(OPEN.replace(",7,", ",70,")), "new.csv, row 2"),
        (lambda raw: (raw / "autumn.csv").unlink(), "no longer give: autumn"),
        (lambda raw: (raw / "players.csv").unlink(), "players.csv"),  # it holds a wish to be anonymous
        (remove_a_game, "no longer give: Ladder"),
    ],
    ids=["no raw files", "an error", "a final table is gone", "the players are gone", "a game is gone"],
)
def test_a_migration_that_would_lose_something_leaves_the_file_whole(old, edit, reason):
    edit(old / "data/raw")
    theirs = (old / WAREHOUSE).read_bytes()
    with pytest.raises(WarehouseError, match="earlier release") as refusal:
        Workspace(old).rankings()
    assert reason in str(refusal.value)
    assert (old / WAREHOUSE).read_bytes() == theirs
    assert not (old / KEPT).exists()


def test_a_folder_that_cannot_be_written_is_named(old):
    denied = PermissionError(errno.EACCES, "Permission denied", "data/warehouse/.lock")
    with mock.patch("filelock.FileLock.acquire", side_effect=denied):  # root may write anywhere
        ran = its(old, "rankings")
    assert (ran.status, ".lock: Permission denied" in ran.err, version(old)) == (1, True, 1)


def test_a_build_goes_on_without_lost_games_and_keeps_the_older_file(old):
    remove_a_game(old / "data/raw")
    theirs = (old / WAREHOUSE).read_bytes()
    problems = Workspace(old).build(report=False).problems
    assert {"migrated", "kept_aside"} <= {problem.code for problem in problems}
    assert (version(old), (old / KEPT).read_bytes() == theirs) == (2, True)


def test_a_migration_skips_what_the_last_build_skipped_and_tells_of_new_results(old):
    by_hand(old, "INSERT INTO problems (severity, code, file, message) VALUES ('error', 'x', 'bad.csv', 'x')")
    put(old, {"bad.csv": OPEN.replace(",7,", ",70,"), "new.csv": OPEN.replace("Open", "Gala").replace("Elm", "Oak")})
    assert {"migrated", "migration_changed"} <= {problem.code for problem in migrate(Folders(old))}
    assert Workspace(old).diff().filter(change="added")["name"].to_list() == ["Gala"]
