"""Where a fix quotes something to write, writing it ends the problem."""

import re
from pathlib import Path

import pytest
from helpers import built, ingested, its, put
from test_problems import RAW_FILES, file, game

from its_analytics import InputError, words

DATED = {"events.csv": "event,date\na,2025-03-15"}
QUOTES = re.compile(r"`[^`]*[,=][^`]*`|[\w}] = |--\w|\{rows|list it under")


def quoted(fix):
    return [text for text in re.findall(r"`([^`]*)`", fix) if "," in text or "=" in text]


def in_aliases(files, fix):
    return files | {"aliases.csv": "\n".join(["kind,alias,name", *quoted(fix)])}


def in_file(name, pattern=None, instead=None):
    """Puts the first quotation, or the match of `pattern`, at the top of a file; in place of the line `instead`."""

    def mend(files, fix):
        line = re.search(pattern, fix)[0] if pattern else quoted(fix)[0]
        lines = [each for each in files.get(name, "").splitlines() if not (instead and each.startswith(instead))]
        return files | {name: "\n".join([line, *lines])}

    return mend


def in_the_file_named(files, fix):
    return files | {re.search(r"data/raw/(\S+\.toml)", fix)[1]: quoted(fix)[0]}


def with_(more):
    return lambda files, fix: files | more


def scored(header, row="Ash,7,Birch,3"):
    return file(f"{header}\n{row}") | DATED


SEASON = "seasons/club.toml"
# By code: the faulty files, if not those of test_problems.py, and how to follow the fix.
MENDS = {
    "season_key_missing": (None, in_file(SEASON)),
    "extends_not_text": (
        file("extends = 18\nstart = 2025-01-01\nend = 2025-12-31", SEASON),
        in_file(SEASON, r'extends = ".*"', "extends"),
    ),
    "season_undated": (file('extends = "18"\nend = 2027-12-31', SEASON), in_file(SEASON, r"\w+ = [\d-]+")),
    "doubtful_encoding": (None, in_file("a.csv.toml")),
    "bad_toml": (
        game() | file("date: 15 March", "a.csv.toml"),
        with_({"a.csv.toml": 'event = "Cup"\ndate = 2025-03-15'}),
    ),
    "no_results_header": (RAW_FILES["no_results_header"] | DATED, in_file("a.csv")),
    "ambiguous_header": (None, in_aliases),
    "ambiguous_points": (scored("player1,p1_points,player2,p2_points"), in_aliases),
    "whose_faction": (None, in_aliases),
    "header_twice": (None, in_aliases),
    "no_first_player": (scored("Heim,op_1,player_2,op_2"), in_aliases),
    "no_second_player": (scored("player_1,op_1,Gast,op_2"), in_aliases),
    "no_first_op": (scored("player_1,Tore,player_2,op_2"), in_aliases),
    "no_second_op": (scored("player_1,op_1,player_2,Tore"), in_aliases),
    "no_opponent": (scored("round,player,op,Gegner", "1,Ash,7,Birch\n1,Birch,3,Ash"), in_aliases),
    "unused_score": (scored("player_1,op_1,player_2,op_2,goal pts", "Ash,7,Birch,3,1"), in_aliases),
    "not_a_round": (game(round='"soon, I hope"'), in_aliases),
    "ambiguous_date": (None, in_file("settings.toml", r'date_order = "dmy"')),
    "name_of_several_in_event": (None, in_aliases),
    "similar_name": (None, in_aliases),
    "maybe_bye": (None, in_aliases),
    "no_date": (None, lambda files, fix: files | {"events.csv": "\n".join(reversed(quoted(fix)))}),
    "no_k": (None, in_the_file_named),
    "unknown_faction": (None, with_({"seasons/16.toml": 'factions = ["Nomds"]'})),
    "unknown_scenario": (None, with_({"seasons/16.toml": 'scenarios = ["Pub Brawl"]'})),
    "op_too_high": (None, in_the_file_named),
}
# By code: a value for the option of `its add` that the fix names.
OPTIONS = {
    "unknown_encoding": "mac_roman",
    "otm_tier": 300,
    "otm_unread": "Spec-Ops",
    "lists_of_other_tier": 400,
    "no_rounds": 3,
}
TESTED_ELSEWHERE = {
    *("closed_names_anonymous", "name_taken"),  # below
    "sheet_without_header",  # its fix is that of no_results_header
    *("closed_season", "closed_list_changed", "review_saved"),  # in tests/workspace
}


def found(files):
    try:
        return ingested(files).problems
    except InputError as error:
        return error.problems


def test_each_fix_that_quotes_something_is_followed():
    quoting = {code for code, entry in words.catalogue("problems").items() if QUOTES.search(entry.get("fix", ""))}
    assert quoting == MENDS.keys() | OPTIONS.keys() | TESTED_ELSEWHERE


@pytest.mark.parametrize("code", MENDS)
def test_writing_what_a_fix_says(code):
    files, mend = MENDS[code]
    files = files or RAW_FILES[code]
    problem = next(problem for problem in found(files) if problem.severity != "note")
    assert problem.code == words.catalogue("problems")[code].get("published_as", code).format(quantity="round")
    after = found(mend(files, problem.fix))
    assert [each for each in after if each.severity == "error" or each.code == problem.code] == []


@pytest.mark.parametrize("code", OPTIONS)
def test_giving_the_option_that_a_fix_names(code, tmp_path, monkeypatch):
    monkeypatch.chdir(put(tmp_path, {"events.csv": "event,date"}))
    [(name, content)] = RAW_FILES[code].items()
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    fix = words.catalogue("problems")[code]["fix"]
    assert fix in its(".", "check", name).err
    assert fix not in its(".", "check", name, re.search(r"--\w+", fix)[0], OPTIONS[code]).err


def test_closing_again_hides_who_has_become_anonymous(tmp_path):
    built(tmp_path, game()).close(season="16")
    assert "still name 1 player" in its(put(tmp_path, file("name,anonymous\nAsh,yes", "players.csv")), "build").err
    assert its(tmp_path, "close", "--season", "16", "--again").status == 0
    assert "still name" not in its(tmp_path, "build").err
    assert [path for path in (tmp_path / "data/closed/16").iterdir() if b"Ash" in path.read_bytes()] == []


def test_replacing_a_file_whose_name_is_taken(tmp_path):
    built(tmp_path, game())
    (other := tmp_path / "a.csv").write_text(game(op_1=8)["a.csv"])
    assert "--replace" in its(tmp_path, "check", other).err
    assert its(tmp_path, "add", other, "--replace", "--no-report").status == 0
    assert "--replace" not in its(tmp_path, "check", other).err
