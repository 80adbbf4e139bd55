"""Each problem of words/problems/warehouse.toml has input that raises it."""

import json
import zipfile

import duckdb
import pytest
from helpers import CUP, OPEN, ROOT, built, its, put
from problem_cases import Case, assert_raised, entries, pattern_of

from its_analytics import InputError, Workspace
from its_analytics.folders import Folders
from its_analytics.warehouse.export import export
from its_analytics.warehouse.reader import Reader
from its_analytics.workspace.migrate import migrate

PLACED = "event,date,place,player\nCup,2025-03-15,"
CASES = {
    "placed_without_games": Case({"a.csv": CUP, "b.csv": PLACED + "5,Elm"}, "b.csv", 2),
    "standings_differ": Case({"a.csv": CUP, "b.csv": PLACED + "2,Birch"}, "b.csv", 2),
    "standings_contradict.winner": Case({"a.csv": CUP, "b.csv": PLACED + "1,Birch"}, "b.csv", 2),
    "standings_contradict.absent": Case(
        {"a.csv": CUP, "b.csv": "event,date,place,player,tp\nCup,2025-03-15,3,Elm,4"}, "b.csv", 2
    ),
}
CLOSED = {"season": "16", "list": [["name:ash", 1500, 1, "Spain", 1]], "outputs": {"world.csv": "0"}}
FAULTY_FILES = {
    "data/raw/players.csv": "name,anonymous\nAsh,yes",
    "data/closed/15/closed.json": "{",
    "data/closed/16/closed.json": json.dumps(CLOSED),
    "data/sql/a.sql": "SELECT nonsense",
    "data/sql/b.sql": "COMMIT",
    "data/sql/c.sql": "DELETE FROM games",
    "data/sql/d.sql": "CREATE MACRO round(x) AS 0",
    "data/sql/e.sql": "SELECT player_name::INTEGER FROM players",
    "data/warehouse/its.duckdb": "x",
    "data/warehouse/its.duckdb.wal": "x",
    "data/raw/doubt.csv": OPEN.replace("Fir", "Ghost"),
    "reports/mine.txt": "Ash won",
    "out/games.csv": "mine",
}
# Each problem of a job, with its published code and the file that it points to.
JOBS = {
    "folder_away": ("unreadable", "shared"),
    "closed_season.unreadable": ("closed_season", "data/closed/15/closed.json"),
    "closed_season.list_changed": ("closed_season", "data/closed/16/closed.json"),
    "closed_season.files_changed": ("closed_season", "data/closed/16/closed.json"),
    "closed_names_anonymous": ("closed_names_anonymous", "data/closed/16/closed.json"),
    "sql_failed.error": ("sql_failed", "data/sql/a.sql"),
    "sql_failed.not_allowed": ("sql_failed", "data/sql/b.sql"),
    "sql_failed.changes_ours": ("sql_failed", "data/sql/c.sql"),
    "sql_failed.hides_function": ("sql_failed", "data/sql/d.sql"),
    "kept_aside.unsaved": ("kept_aside", None),
    "kept_aside.newer": ("kept_aside", None),
    "kept_aside.made_by_hand": ("kept_aside", None),
    "kept_aside.damaged": ("kept_aside", None),
    "kept_aside.lost_inputs": ("kept_aside", None),
    "kept_aside.lost_sql": ("kept_aside", None),
    "waiting": ("waiting", None),
    "would_be_named": ("would_be_named", "shared/a.csv"),
    "moved_from_reports": ("moved_from_reports", "reports/mine.txt"),
    "migrated": ("migrated", None),
    "migration_changed": ("migration_changed", None),
    "not_replaced": ("not_replaced", None),
    "export_failed": ("export_failed", None),
}


def by_hand(folder, statement):
    with duckdb.connect(Folders(folder).warehouse) as db:
        db.execute(statement)


def build_problems(folder):
    return Workspace(folder).build(report=False).problems


def problems_of_faulty_files(folder):
    put(folder, {"shared/a.csv": CUP})
    for name, text in FAULTY_FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    yield from build_problems(folder)
    with Reader(Folders(folder)) as reader:
        yield from export(reader, folder / "out", "csv").problems

    (folder / "data/raw/players.csv").unlink()
    with pytest.raises(InputError) as refusal:
        build_problems(folder)
    yield from refusal.value.problems

    (folder / "data/raw/shared").rename(folder / "away")
    (folder / "data/raw/shared").symlink_to("nowhere")
    with pytest.raises(InputError) as refusal:
        build_problems(folder)
    yield from refusal.value.problems


def problems_of_other_formats(folder):
    with zipfile.ZipFile(ROOT / "tests/released/1ee26e1.zip") as archive:
        archive.extractall(folder)
    (folder / "data/sql/10_regulars.sql").unlink()
    by_hand(put(folder, {"open.csv": OPEN}), "CREATE TABLE mine (a INT)")
    yield from migrate(Folders(folder))

    (folder / "data/raw/open.csv").unlink()
    for version in (1, 99):
        by_hand(folder, f"UPDATE internal.build SET format_version = {version}")
        yield from build_problems(folder)


@pytest.fixture(scope="module")
def problems_of_jobs(tmp_path_factory):
    faulty, other = tmp_path_factory.mktemp("faulty"), tmp_path_factory.mktemp("other")
    return [*problems_of_faulty_files(faulty), *problems_of_other_formats(other)]


def test_each_problem_has_a_case():
    assert sorted(CASES | JOBS) == entries("warehouse")


@pytest.mark.parametrize("name", CASES)
def test_a_problem_of_raw_files(name):
    assert_raised(name, CASES[name])


@pytest.mark.parametrize("name", JOBS)
def test_a_problem_of_a_job(problems_of_jobs, name):
    found = [(each.code, each.file) for each in problems_of_jobs if pattern_of(name).fullmatch(each.message)]
    assert JOBS[name] in found


def test_closing_again_hides_who_has_become_anonymous(tmp_path):
    built(tmp_path, {"a.csv": CUP}).close(season="16")
    put(tmp_path, {"players.csv": "name,anonymous\nAsh,yes"})
    assert "closed_names_anonymous" in [each.code for each in build_problems(tmp_path)]
    assert its(tmp_path, "close", "--season", "16", "--again").status == 0
    assert "closed_names_anonymous" not in [each.code for each in build_problems(tmp_path)]
    assert [path for path in (tmp_path / "data/closed/16").iterdir() if b"Ash" in path.read_bytes()] == []
