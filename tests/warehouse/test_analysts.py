"""The Python API, analysts' SQL, exports, and users' text."""

import datetime as dt

import duckdb
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from helpers import CUP, all_tables, as_csv, built, ingested, its, put, rows
from polars.testing import assert_frame_equal

import its_analytics
from its_analytics import InputError, WarehouseError, Workspace, rate

NASTY = ["</script><b>x", "=1+1", "[red]x", "../x", "@cmd", "+1", "'=a", "Zoé :smile:", "a\x1b[31mb\x9b", "{0}%s"]


def test_the_public_names():
    errors = {"FitError", "InputError", "ItsError", "WarehouseError"}
    assert set(its_analytics.__all__) == {
        *errors,
        "Build",
        "Problem",
        "Workspace",
        "__version__",
        "rate",
        "analyse",
        "Analysis",
    }


def test_tables_and_queries_in_each_library(demo):
    workspace = Workspace(demo)
    for frame, kind in (("polars", pl.DataFrame), ("pandas", pd.DataFrame), ("arrow", pa.Table)):
        assert isinstance(workspace.table("rankings", season="16", frame=frame), kind)
        assert len(workspace.query("FROM rankings WHERE world_rank <= ?", [3], frame=frame)) == 6
    with pytest.raises(WarehouseError, match="nonsense"):
        workspace.query("SELECT nonsense")


@pytest.mark.parametrize("library", [pl, pd])
def test_rating_a_frame(library):
    frame = library.DataFrame(
        {"Player 1": ["Ash", "Ash"], "OP 1": [7, 5], "Player 2": ["Birch", "Cedar"], "OP 2": [3.0, 5.0]}
    )
    ranked = rate(frame)
    tie = 32 * (0.5 - 1 / (1 + 10 ** (-16 / 400)))
    assert isinstance(ranked, library.DataFrame)
    assert list(ranked["rating"]) == pytest.approx([1016 + tie, 1000 - tie, 984])
    assert list(rate(frame, season="11", table="standings")["tp"]) == [3, 1, 0]
    with pytest.raises(InputError) as raised:
        rate(library.DataFrame({"player_1": ["Ash"], "op_1": [70], "player_2": ["Birch"], "op_2": [3]}))
    assert [(problem.row, problem.value) for problem in raised.value.problems] == [(1, "70")]


def test_everything_has_a_comment(demo):
    ours = "database_name = 'its' AND comment IS NULL"
    query = " UNION ALL ".join(
        f"SELECT {kind}_name FROM duckdb_{kind}s() WHERE {ours}" for kind in ("table", "view", "column")
    )
    assert Workspace(demo).query(query).is_empty()


def test_analysts_files_run_last_and_can_harm_nothing(tmp_path):
    files = {
        "1_leaders": (
            "CREATE TABLE leaders AS FROM rankings WHERE world_rank = 1; "
            "INSERT INTO leaders FROM leaders; COMMENT ON TABLE leaders IS 'x'"
        ),
        "2_names": "SELECT player_name FROM leaders;",
        "3_half": "CREATE TABLE half AS SELECT 1 AS a; SELECT nonsense",
        "4_read": f"CREATE TABLE stolen AS FROM read_csv('{tmp_path}/data/raw/a.csv')",
        "5_delete": "DELETE FROM rankings",
        "6_replace": "CREATE OR REPLACE TABLE games AS FROM games LIMIT 1",
        "7_commit": "DROP TABLE results; COMMIT",
        "8_macro": "CREATE OR REPLACE MACRO wilson(p, n, side) AS 0",
        "9_shadow": "CREATE TEMP TABLE problems AS SELECT 1 AS a",
    }
    built(tmp_path, {"a.csv": CUP})
    before = all_tables(tmp_path, but=["problems"])
    (tmp_path / "data/sql").mkdir()
    for name, text in files.items():
        (tmp_path / f"data/sql/{name}.sql").write_text(text)
    workspace = built(tmp_path)
    assert workspace.table("problems")["file"].to_list() == [f"data/sql/{name}.sql" for name in list(files)[2:]]
    assert workspace.table("names").rows() == [("Cedar",), ("Cedar",)]
    assert all_tables(tmp_path, but=["problems", "leaders", "names"]) == before
    (tmp_path / "data/warehouse/.stamp").unlink()
    assert [problem for problem in workspace.build(report=False).problems if problem.code == "kept_aside"] == []


def test_exports_read_back_equal(demo, tmp_path):
    for options in (["--format", "parquet"], ["--verbatim"]):
        assert its(demo, "export", *options, "--out", tmp_path).status == 0
    for name in Workspace(demo).tables():
        arrow = Workspace(demo).table(name, frame="arrow")
        table, text, parquet = pl.DataFrame(arrow), str(tmp_path / f"{name}.csv"), str(tmp_path / f"{name}.parquet")
        types = dict(Workspace(demo).query(f"SELECT column_name, column_type FROM (DESCRIBE {name})").rows())
        declared = {field.name: pd.ArrowDtype(field.type) for field in arrow.schema}
        as_text = pd.read_csv(text, dtype=pd.ArrowDtype(pa.string()), keep_default_na=False, na_values=[""])
        for found in (
            pl.read_parquet(parquet),
            pl.read_csv(text, schema=table.schema),
            duckdb.read_parquet(parquet).pl(),
            duckdb.read_csv(text, header=True, dtype=types).pl(),
            pl.from_pandas(pd.read_parquet(parquet, dtype_backend="pyarrow")),
            pl.from_pandas(as_text.astype(declared)),
        ):
            assert_frame_equal(found, table, check_exact=True)


@pytest.fixture(scope="module")
def nasty(tmp_path_factory):
    games = [
        {"event": "=x", "date": "2025-03-15", "player_1": name, "op_1": 1, "player_2": "Ash", "op_2": 2}
        for name in NASTY
    ]
    folder = tmp_path_factory.mktemp("nasty")
    built(put(folder, {"a.json": pl.DataFrame(games).write_json()}))
    return folder


def test_text_stays_text_in_the_terminal(nasty):
    for command in (
        ["rankings"],
        ["standings"],
        ["player", "Ash"],
        ["audit"],
        ["sql", "FROM players"],
        ["rankings", "--format", "csv"],
    ):
        out = its(nasty, *command).out
        assert [name for name in NASTY if name not in out] == [NASTY[8]]
        assert "a\\x1b[31mb\\x9b" in out
    ran = its(nasty, "rankings", "--format", "json")
    assert {row["player_name"] for row in ran.json()} == {*NASTY, "Ash"}
    assert "\x9b" not in ran.out
    assert "\x1b" not in its(nasty, "player", "a\x1b[31mb").err


def test_text_stays_text_in_exports(nasty, tmp_path):
    for format in ("csv", "xlsx"):
        assert (
            its(nasty, "export", "--format", format, "--table", "results", "--season", "16", "--out", tmp_path).status
            == 0
        )
    assert (tmp_path / "results.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    written = rows(tmp_path / "results.csv")
    assert {row["player_name"] for row in written} - {*NASTY, "Ash"} == {"'=1+1", "'@cmd", "'+1", "''=a"}
    again = as_csv(
        [
            {"date": row["date"], "player_1": row["player_name"], "op_1": 1, "player_2": "Z", "op_2": 2}
            for row in written
        ]
    )
    assert set(ingested({"a.csv": again}).players["name"]) == {*NASTY, "Ash", "Z"}

    header, *lines = openpyxl.load_workbook(tmp_path / "results.xlsx").active.rows
    cells = [dict(zip((cell.value for cell in header), line, strict=True)) for line in lines]
    assert {line["player_name"].data_type for line in cells} == {"s"}
    assert {"=1+1", "'=a"} <= {line["player_name"].value for line in cells}
    assert [cells[0][name].value for name in ("season", "date", "op", "is_bye")] == [
        "16",
        dt.datetime(2025, 3, 15),
        1,
        False,
    ]


def test_sums_and_intervals_come_as_plain_types(demo):
    found = Workspace(demo).query("SELECT sum(n) AS total, INTERVAL 2 DAY AS span FROM range(4) t(n)")
    assert (found.dtypes, found.row(0)) == ([pl.Int64, pl.String], (6, "2 days"))


def test_our_own_games_table_can_be_rated_again(demo):
    again, first = rate(Workspace(demo).table("games", season="17")), Workspace(demo).table("rankings", season="17")
    assert dict(again["player_id", "rating"].rows()) == pytest.approx(dict(first["player_id", "rating"].rows()))
