"""Tables in a terminal."""

import io
import re

import click
from helpers import built, its

from its_analytics.cli.output import show
from its_analytics.warehouse.rows import Rows


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_word_is_not_broken_while_another_column_can_give_way(monkeypatch):
    monkeypatch.setenv("COLUMNS", "36")
    monkeypatch.setattr("sys.stdout", terminal := Terminal())
    rows = Rows(
        ["Name", "Verdict", "Note"], [("Corporate Appropriation", "no edge is shown yet", "a bit too few games")]
    )
    with click.Context(click.Command("any")):
        show(rows, "table", footer="A footer is wrapped between its words as well.")
    lines = re.sub(r"\x1b\[[\d;]*m", "", terminal.getvalue()).splitlines()
    assert any(line.startswith("Appropriation") for line in lines)
    assert max(map(len, lines)) <= 36


def test_the_standings_explain_points_that_come_from_no_played_game(tmp_path):
    rows = [
        "date,round,player_1,op_1,player_2,op_2,forfeit",
        "2026-03-14,1,Ash,,Birch,,Birch",
        "2026-03-14,1,Cedar,,BYE,,",
    ]
    built(tmp_path, {"Cup.csv": "\n".join([*rows, "2026-03-14,1,Dunn,7,Elm,2,"])})
    shown = " ".join(its(tmp_path, "standings").out.split())
    assert "A bye gives 3 TP." in shown  # in season 17
    assert "A win by forfeit gives TP and OP, but it does not count under W-T-L." in shown
