"""Each problem of words/problems/reading.toml has input that raises it."""

import errno
from pathlib import Path
from unittest import mock

import pytest
from blowups import far_cells, far_ods_cell
from helpers import CUP, ingested, its, put
from problem_cases import (
    PLAIN,
    Case,
    assert_raised,
    entries,
    file,
    game,
    in_file,
    manager,
    pattern_of,
    with_,
)

from its_analytics import InputError, Workspace
from its_analytics.ingest.read import limits

OLD_OFFICE = b"\xd0\xcf\x11\xe0"
ASH = {"identityId": "1", "nick": "Ash"}
TWO_OP = {"identityId": "1", "points": [{"code": "OP", "value": 1}] * 2}


def whole_file(content, name="a.csv", row=None):
    return Case(file(content, name), name, row)


def manager_case(**keys):
    return Case(manager(**keys), "a.json", None)


def setting(text):
    return whole_file(text, "settings.toml")


def file_setting(text):
    return Case(game() | file(text, "a.csv.toml"), "a.csv.toml", None)


UNREADABLE = {
    "over_limit.unpacked": whole_file(far_ods_cell(repeats=10**7), "a.ods"),
    "over_limit.rows": whole_file(far_ods_cell('<table:table-row table:number-rows-repeated="20000000"/>'), "a.ods"),
    "over_limit.columns": whole_file("x," * 2000, row=1),
    "over_limit.far_cell": whole_file(far_cells("x", "XFD1048576"), "a.xlsx"),
    "over_limit.cell_length": whole_file("a\n" + "x" * 10_001, row=2),
    "over_limit.nesting": whole_file("[" * 21, "a.json"),
    "encrypted": whole_file(OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "a.xlsx"),
    "damaged.workbook": whole_file(b"PK\x03\x04", "a.xlsx"),
    "damaged.parquet": whole_file("PAR1", "a.parquet"),
    "wrong_extension.zip": whole_file(b"PK\x03\x04"),
    "wrong_extension.xls": whole_file(OLD_OFFICE),
    "wrong_extension.parquet": whole_file("PAR1"),
    "wrong_extension.pdf": whole_file("%PDF"),
    "wrong_extension.text": whole_file("a,b", "a.xlsx"),
    "bad_encoding.binary": whole_file(bytes(range(256))),
    "bad_encoding.mixed": whole_file("é\n".encode() + "é".encode("cp1252"), row=2),
    "bad_encoding.stated": Case(file("é".encode("cp1252")) | file('encoding = "utf-8"', "a.csv.toml"), "a.csv", 1),
    "bad_csv.markup": whole_file("<html>"),
    "bad_csv.sep_line": whole_file("sep= \na", row=1),
    "bad_csv.open_quote": whole_file('a,b\nc,"d\ne,f\n', row=2),
    "bad_csv.endless_cell": whole_file('"' + "x" * 200_000, row=1),
    "bad_json.syntax": whole_file("[{", "a.json"),
    "bad_json.key_twice": whole_file('[{"a": 1, "a": 2}]', "a.json"),
    "bad_json.not_records": whole_file("7", "a.json"),
    "otm_differs.text": manager_case(name=7),
    "otm_differs.whole": manager_case(date="today"),
    "otm_differs.list": manager_case(rounds=3),
    "otm_differs.object": manager_case(rounds=[3]),
    "otm_differs.person": manager_case(playerList=[ASH, ASH]),
    "otm_differs.identity": manager_case(playerList=[ASH]),
    "otm_differs.once": manager_case(playerList=[ASH], rounds=[{"matches": [{"player1": TWO_OP}]}]),
    "otm_differs.milliseconds": manager_case(date=2025),
    "unknown_key.setting": setting("colour = 1"),
    "unknown_key.column": file_setting('columns.colour = "x"'),
    "bad_setting.date_order": setting('date_order = "ymd"'),
    "bad_setting.keep": setting("keep = 1"),
    "bad_setting.site": setting('site = "Club"'),
    "bad_setting.title": setting("site.title = 1"),
    "bad_setting.language": setting('site.language = "de"'),
    "bad_setting.encoding": file_setting('encoding = "Polish"'),
    "bad_setting.columns": file_setting("columns = 1"),
    "bad_setting.column": file_setting("columns.op_1 = 0"),
    "bad_setting.first_row": file_setting("first_row = 0"),
    "bad_setting.blank_is_bye": file_setting('blank_is_bye = "yes"'),
}
CASES = {
    "bad_encoding.unknown": Case(
        file(game(player_1="Åsa Peñín ò")["a.csv"].encode("mac_roman")), "a.csv", 2, option="mac_roman"
    ),
    "date_too_early": Case(game(date="1970-01-01"), "a.csv", 2),
    "season_in_utc": Case(game(date="2025-09-01T01:00:00Z"), "a.csv", 2),
    **{
        f"bad_query.{why}": Case(game() | file(query, "a.csv.sql"), "a.csv", None)
        for why, query in {
            "not_one_select": "",
            "fails": "FROM x",
            "bad_row": "SELECT 0 AS row",
            "no_rows": "FROM source LIMIT 0",
        }.items()
    },
    "otm_tier": Case(manager(tier=2), "a.json", None, option=300),
    "otm_unread": Case(manager(operation="x"), "a.json", None),
    "otm_extras": Case(manager(extras=["x"]), "a.json", None, option="Spec-Ops"),
    "bad_toml": file_setting("date: 15 March")._replace(mend=with_({"a.csv.toml": 'event = "Cup"\ndate = 2025-03-15'})),
    "empty_file": whole_file(""),
    "not_a_date": Case(game(date="soon"), "a.csv", 2),
    "mixed_dates": whole_file(f"{PLAIN}\n25/04/2025,Ash,7,Birch,3\n04/25/2025,Elm,7,Fir,3", row=2),
    "ambiguous_date": Case(game(date="03/04/2025"), "a.csv", 2, in_file("settings.toml", r'date_order = "dmy"')),
    "order_by_event": Case(game(date="03/04/2025") | file("event,date\na,2025-04-03", "events.csv"), "a.csv", 2),
    "facts_without_file": whole_file("k = 64", "a.csv.toml"),
    "not_a_time": Case(game(time="9:04:05 午後"), "a.csv", 2),
    "facts_by_case": Case(game() | file("k = 64", "A.csv.toml"), "A.csv.toml", None),
}
OVER_A_LOWERED_LIMIT = {
    "over_limit.bytes": ("MAX_UNPACKED_BYTES", whole_file("[{}, {}, {}]", "a.json")),
    "over_limit.cells": ("MAX_WORKBOOK_CELLS", whole_file(far_ods_cell(), "a.ods")),
}
OTHERS = [
    "bad_query.too_slow",
    "bad_query.too_large",
    "not_a_table",
    "unread_format.archive",
    "unread_format.spreadsheet",
    "cannot_open.not_a_file",
    "cannot_open.system",
]


def test_each_problem_has_a_case():
    assert sorted([*UNREADABLE, *CASES, *OVER_A_LOWERED_LIMIT, *OTHERS]) == entries("reading")


def test_unreadable_files():
    """Each case has a folder of its own, so that one ingest reads them all."""
    files = {f"{name}/{path}": text for name, case in UNREADABLE.items() for path, text in case.files.items()}
    problems = [problem for problem in ingested(files).problems if problem.code == "unreadable"]
    for name, case in UNREADABLE.items():
        [problem] = [problem for problem in problems if problem.file.startswith(f"{name}/")]
        assert (problem.file, problem.row) == (f"{name}/{case.file}", case.row)
        assert pattern_of(name).fullmatch(problem.message), name


@pytest.mark.parametrize("name", CASES)
def test_a_problem_of_raw_files(name):
    assert_raised(name, CASES[name])


@pytest.mark.parametrize("name", OVER_A_LOWERED_LIMIT)
def test_a_limit_that_only_a_large_file_reaches(name, monkeypatch):
    limit, case = OVER_A_LOWERED_LIMIT[name]
    monkeypatch.setattr(limits, limit, 10)
    assert_raised(name, case)


def assert_unreadable(name, file_name):
    with pytest.raises(InputError) as refusal:
        Workspace(".").check()
    [problem] = refusal.value.problems
    assert (problem.code, problem.file, problem.row) == ("unreadable", file_name, None)
    assert pattern_of(name).fullmatch(problem.message)


@pytest.mark.parametrize("name", ["League.csv.zip", "a.numbers", "a.xlsb", "a.gsheet"])
def test_a_format_that_we_do_not_read(name):
    ran = its(put(Path(), {"a.csv": CUP, name: "x"}), "check")
    assert ran.status == 1
    assert f"{name}: This file is " in ran.err
    assert pattern_of(f"unread_format.{'archive' if name.endswith('zip') else 'spreadsheet'}").search(ran.err)


def test_any_other_file_is_named():
    ran = its(put(Path(), {"a.csv": CUP, "scan.pdf": "x", "README.md": "x"}), "check")
    assert ran.status == 0
    assert ran.err.count("This file is not a table") == 1
    assert "scan.pdf: This file is not a table" in ran.err


def test_a_broken_link():
    put(Path(), {"a.csv": CUP})
    Path("data/raw/b.csv").symlink_to("nowhere")
    assert_unreadable("cannot_open.not_a_file", "b.csv")


def test_a_forbidden_file():
    put(Path(), {"a.csv": CUP})
    with mock.patch("os.fstat", side_effect=OSError(errno.EACCES, "Permission denied")):
        assert_unreadable("cannot_open.system", "a.csv")
