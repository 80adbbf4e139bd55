"""Each problem of words/problems/jobs.toml has input that raises it.

Python turns a command's warnings into text and drops its notes, so those cases call the command's function.
"""

from pathlib import Path

import pytest
from helpers import CUP, put
from problem_cases import PLAIN, entries, game, pattern_of

from its_analytics import InputError, Workspace, commands
from its_analytics.commands.call import Call
from its_analytics.folders import Folders

# The published code of each problem, and the file and row that it points to.
EXPECTED = {
    "listed_twice": ("listed_twice", "list.txt", 3),
    "entrant_not_hidden": ("entrant_not_hidden", "wishes.csv", 2),
    "file_replaced": ("file_replaced", None, None),
    "fewer_results": ("fewer_results", None, None),
    "named_after_file": ("named_after_file", None, None),
    "round_outdated": ("round_outdated", None, None),
    "awaited": ("not_played", "a.csv", 2),
    "paired_with_themself": ("plays_themself", "self.csv", 3),
    "newcomer": ("newcomer", "next.csv", 2),
    "left_out_of_forecast": ("unknown_faction", "next.csv", 3),
    "review_partial": ("review_partial", None, None),
    "review_saved": ("review_saved", None, None),
    "no_longer_open": ("no_longer_open", None, None),
    "answers_recorded": ("answers_recorded", None, None),
    "needs_an_edit": ("needs_an_edit", None, None),
    "answer_refused": ("answer_refused", None, None),
    "closed_unfinished": ("closed_unfinished", None, None),
    "closed_in_doubt": ("closed_in_doubt", None, None),
}


def run(command, *arguments):
    with Call(Folders("."), tell=lambda problems: None) as call:
        return command(call, *arguments)


def refusal(method, *arguments, **options):
    with pytest.raises(InputError) as raised:
        method(*arguments, **options)
    return raised.value.problems


def assert_among(problems, *names):
    for name in names:
        found = [each for each in problems if pattern_of(name).fullmatch(each.message)]
        assert [(each.code, each.file, each.row) for each in found] == [EXPECTED[name]], problems


def answer_all(answer):
    doubts = run(commands.keeping.review, None, None).rows.dicts()
    return run(commands.keeping.record_answers, {doubt["id"]: answer for doubt in doubts})


def test_each_problem_has_a_case():
    assert sorted(EXPECTED) == entries("jobs")


def test_problems_of_pairing():
    club = Workspace(put(Path(), game(op_1="", op_2="")))
    Path("list.txt").write_text("Ash\nElm\nASH")
    assert_among(refusal(club.pair, "New", players="list.txt"), "listed_twice")
    assert_among(refusal(club.pair, "a"), "awaited")
    Path("wishes.csv").write_text("name,hide my name\nAsh,yes\nElm,")
    assert_among(refusal(club.pair, "New", players="wishes.csv"), "entrant_not_hidden")


def test_a_replaced_file_is_named():
    Path("a.csv").write_text("".join(CUP.splitlines(keepends=True)[:-1]))
    built = Workspace(put(Path(), {"a.csv": CUP})).add("a.csv", replace=True, report=False)
    assert_among(built.problems, "file_replaced")
    assert_among(built.problems, "fewer_results")


def test_an_event_named_after_its_file_and_a_round_that_a_correction_outdates():
    text = "date,round,player_1,op_1,player_2,op_2\n2025-03-15,1,A,7,B,3\n2025-03-15,1,C,7,D,3\n2025-03-15,2,A,,C,"
    Path("Spring.csv").write_text(text)
    club = Workspace(put(Path(), {"events.csv": "event,date"}))
    assert_among(club.add("Spring.csv", report=False).problems, "named_after_file")
    put(Path(), {"Spring.csv": text.replace("A,7", "A,1")})
    assert_among(club.build(report=False).problems, "round_outdated")


def test_problems_of_closing_and_forecasting():
    put(Path(), game(rounds=3, country="GA"))
    assert_among(run(commands.keeping.close, "16", False).problems, "closed_unfinished", "closed_in_doubt")

    Path("next.csv").write_text("player_1,faction_1,player_2\nAsh,,Elm\nAsh,Elves,Birch")
    assert_among(run(commands.forecasts.predict, [], Path("next.csv"), {}).problems, "newcomer", "left_out_of_forecast")
    Path("self.csv").write_text("player_1,player_2\nAsh,Birch\nAsh,ash")
    assert_among(refusal(Workspace().predict, file="self.csv"), "paired_with_themself")


def test_problems_of_a_review_sheet():
    put(Path(), {"a.csv": CUP, "b.csv": game(op_1=77)["a.csv"]})
    Path("answers.csv").write_text("id,answer\nd-1,yes")
    problems = run(commands.keeping.review, Path("new.csv"), Path("answers.csv")).problems
    assert_among(problems, "review_partial", "review_saved", "no_longer_open", "answers_recorded")


def test_a_no_that_no_ruling_can_say():
    put(Path(), game() | {"events.csv": "event,Size\na,300"})
    assert_among(answer_all(False), "needs_an_edit")


def test_answers_that_together_would_give_an_error():
    put(Path(), {"a.csv": f"{PLAIN},event\n2025-03-15,Marten,7,Martel,3,A\n2025-04-15,Marter,7,Elm,3,B"})
    assert_among(answer_all(True), "answer_refused")
