"""Each problem of words/problems/warehouse.toml has input that raises it."""

import pytest
from helpers import CUP, built, its, put
from problem_cases import (
    CLOSED,
    Case,
    assert_raised,
    build,
    by_hand,
    command,
    entries,
    failing_export,
    file,
    folder_away,
    game,
    pattern_of,
)

CASES = {
    "placed_without_games": Case({"a.csv": CUP, "b.csv": "event,date,place,player\nCup,2025-03-15,5,Elm"}, ..., ...),
    "standings_differ": Case({"a.csv": CUP, "b.csv": "event,date,place,player\nCup,2025-03-15,1,Birch"}, ..., ...),
}
JOBS = {
    "folder_away": folder_away,
    "closed_unreadable": build(**{"closed/16/closed.json": "{"}),
    "closed_season": build(**{"closed/16/closed.json": CLOSED}),
    "closed_names_anonymous": build(**{"closed/16/closed.json": CLOSED, "raw/players.csv": "name,anonymous\nAsh,yes"}),
    "closed_list_changed": build(**{"closed/16/closed.json": CLOSED[:-1] + ', "outputs": {"world.csv": "0"}}'}),
    "sql_failed": build(**{"sql/a.sql": "SELECT nonsense"}),
    "sql_not_allowed": build(**{"sql/a.sql": "COMMIT"}),
    "sql_changes_ours": build(**{"sql/a.sql": "DELETE FROM games"}),
    "sql_hides_function": build(**{"sql/a.sql": "CREATE MACRO round(x) AS 0"}),
    "kept_unsaved": build(**{"warehouse/its.duckdb.wal": "x"}),
    "kept_other_version": by_hand("UPDATE internal.build SET format_version = 99"),
    "kept_made_by_hand": by_hand("CREATE TABLE mine (a INT)"),
    "kept_damaged": build(**{"warehouse/its.duckdb": "x"}),
    "not_replaced": command("export", "--table", "games", "--out", ".", outside={"games.csv": "mine"}),
    "export_failed": failing_export,
}


def test_each_problem_has_a_case():
    assert sorted(CASES | JOBS) == entries("warehouse")


@pytest.mark.parametrize("name", CASES)
def test_a_problem_of_raw_files(name):
    assert_raised(name, CASES[name])


@pytest.mark.parametrize("name", JOBS)
def test_a_problem_of_a_job(name):
    assert pattern_of(name).search(JOBS[name]())


def test_closing_again_hides_who_has_become_anonymous(tmp_path):
    built(tmp_path, game()).close(season="16")
    assert "still name 1 player" in its(put(tmp_path, file("name,anonymous\nAsh,yes", "players.csv")), "build").err
    assert its(tmp_path, "close", "--season", "16", "--again").status == 0
    assert "still name" not in its(tmp_path, "build").err
    assert [path for path in (tmp_path / "data/closed/16").iterdir() if b"Ash" in path.read_bytes()] == []
