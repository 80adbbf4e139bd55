"""Tables in a narrow terminal."""

import io
import re

import click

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
