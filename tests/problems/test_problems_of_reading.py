"""Each problem of words/problems/reading.toml has input that raises it."""

import pytest
from problem_cases import (
    PLAIN,
    Case,
    assert_raised,
    broken_link,
    entries,
    file,
    forbidden_file,
    game,
    in_file,
    manager,
    pattern_of,
    with_,
)

CASES = {
    "over_limit": Case(file("x," * 2000), ..., ...),
    "encrypted": Case(file(b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "a.xlsx"), ..., ...),
    "wrong_extension": Case(file("%PDF"), ..., ...),
    "binary": Case(file(bytes(range(256))), ..., ...),
    "mixed_encoding": Case(file("é".encode() + "é".encode("cp1252")), ..., ...),
    "unknown_encoding": Case(file("Muñoz".encode("mac_roman")), ..., ..., option="mac_roman"),
    "wrong_encoding": Case(file("é".encode("cp1252")) | file('encoding = "utf-8"', "a.csv.toml"), ..., ...),
    "doubtful_encoding": Case(file(game(player_1="Paweł")["a.csv"].encode("cp1250")), ..., ..., in_file("a.csv.toml")),
    "not_delimited": Case(file("<html>"), ..., ...),
    "bad_sep_line": Case(file("sep= \na"), ..., ...),
    "unclosed_quote": Case(file('a,"b\nc,d\n'), ..., ...),
    "endless_cell": Case(file('"' + "x" * 200_000), ..., ...),
    "bad_json": Case(file("[{", "a.json"), ..., ...),
    "key_twice": Case(file('[{"a": 1, "a": 2}]', "a.json"), ..., ...),
    "not_records": Case(file("7", "a.json"), ..., ...),
    "otm_differs": Case(manager(date="today"), ..., ...),
    "otm_tier": Case(manager(tier=2), ..., ..., option=300),
    "otm_unread": Case(manager(extras=["x"]), ..., ..., option="Spec-Ops"),
    "bad_parquet": Case(file("PAR1", "a.parquet"), ..., ...),
    "bad_workbook": Case(file(b"PK\x03\x04", "a.xlsx"), ..., ...),
    "bad_toml": Case(
        game() | file("date: 15 March", "a.csv.toml"),
        ...,
        ...,
        with_({"a.csv.toml": 'event = "Cup"\ndate = 2025-03-15'}),
    ),
    "unknown_setting": Case(file("colour = 1", "settings.toml"), ..., ...),
    "bad_date_order": Case(file('date_order = "ymd"', "settings.toml"), ..., ...),
    "unknown_fact": Case(game() | file("colour = 1", "a.csv.toml"), ..., ...),
    "bad_setting": Case(game() | file("first_row = 0", "a.csv.toml"), ..., ...),
    "unknown_column_key": Case(game() | file('columns.colour = "x"', "a.csv.toml"), ..., ...),
    "empty_file": Case(file(""), ..., ...),
    "not_a_date": Case(game(date="soon"), ..., ...),
    "mixed_dates": Case(file(f"{PLAIN}\n25/04/2025,Ash,7,Birch,3\n04/25/2025,Elm,7,Fir,3"), ..., ...),
    "ambiguous_date": Case(game(date="03/04/2025"), ..., ..., in_file("settings.toml", r'date_order = "dmy"')),
    "order_by_event": Case(game(date="03/04/2025") | file("event,date\na,2025-04-03", "events.csv"), ..., ...),
    "facts_without_file": Case(file("k = 64", "a.csv.toml"), ..., ...),
    "facts_by_case": Case(game() | file("k = 64", "A.csv.toml"), ..., ...),
}
JOBS = {
    "not_a_file": broken_link,
    "cannot_open": forbidden_file,
}


def test_each_problem_has_a_case():
    assert sorted(CASES | JOBS) == entries("reading")


@pytest.mark.parametrize("name", CASES)
def test_a_problem_of_raw_files(name):
    assert_raised(name, CASES[name])


@pytest.mark.parametrize("name", JOBS)
def test_a_problem_of_a_job(name):
    assert pattern_of(name).search(JOBS[name]())
