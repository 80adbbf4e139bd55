"""Each problem of words/problems/jobs.toml has input that raises it."""

from pathlib import Path

import pytest
from helpers import its, put
from problem_cases import (
    PLAIN,
    command,
    entries,
    file,
    game,
    pattern_of,
)

JOBS = {
    "listed_twice": command("pair", "New", "--players", "list.txt", outside={"list.txt": "Ash\nASH"}, build=False),
    "review_partial": command("review", files={"b.csv": game(op_1=77)["a.csv"]}, build=False),
    "review_saved": command("review", "--out", "r.csv", build=False),
    "needs_an_edit": lambda: (
        its(put(Path(), game() | {"events.csv": "event,Size\na,300"}), "review", "--ask", stdin="no\n").err
    ),
    "no_longer_open": command("review", "--apply", "r.csv", outside={"r.csv": "id,answer\nd-1,yes"}, build=False),
    "answers_recorded": command("review", "--apply", "r.csv", outside={"r.csv": "id,answer"}, build=False),
    "answer_refused": lambda: (
        its(
            put(Path(), file(f"{PLAIN},event\n2025-03-15,Marten,7,Martel,3,A\n2025-04-15,Marter,7,Elm,3,B")),
            "review",
            "--ask",
            stdin="y\ny\n",
        ).err
    ),
    "awaited": command("pair", "a", files=game(op_1="", op_2=""), build=False),
    "newcomer": command("predict", "Ash", "Elm"),
    "left_out_of_forecast": command("predict", "Ash", "Birch", "--faction-1", "Elves"),
    "paired_with_themself": command("predict", "Ash", "ash"),
    "closed_unfinished": command("close", "--season", "16", files=game(rounds=3), build=False),
    "closed_in_doubt": command("close", "--season", "16", files=game(country="GA"), build=False),
}


def test_each_problem_has_a_case():
    assert sorted(JOBS) == entries("jobs")


@pytest.mark.parametrize("name", JOBS)
def test_a_problem_of_a_job(name):
    assert pattern_of(name).search(JOBS[name]())
