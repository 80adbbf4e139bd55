"""The examples in the README and the docs run, page by page, in a copy of the built demo."""

import io
import os
import random
import re
import shlex
import subprocess
import textwrap
from pathlib import Path

import pytest
import table_reference
from helpers import ROOT, copy_of, fill_in, games, its, script

from its_analytics import Workspace
from its_analytics.rules.season import AuditRule, Season

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
EXAMPLE = re.compile(r"^```(\w+) ?([^\n]*)\n(.*?)^```$|^<!-- test: fill in (\S+) -->$", re.MULTILINE | re.DOTALL)
# Installing and testing are what `make test` has just done, and benchmarks take minutes.
NOT_RUN = ("python3 -m venv", ". .venv/", "pip install", "pytest", "python benchmarks/")
THE_SAME_GAMES = {
    (1, "ash", 7, "birch", 3),
    (1, "cedar", 0, None, 0),
    (2, "birch", 5, "cedar", 5),
    (2, "ash", 0, None, 0),
}


def run_line(line, monkeypatch, screen=None):
    program, *arguments = shlex.split(line, comments=True)
    if program == "its":
        ran = its(".", *arguments, screen=screen)
        assert ran.status == 0, (line, ran.err)
    elif program == "cd":
        monkeypatch.chdir(*arguments)
    elif program == "make":
        subprocess.run(["make", "--dry-run", *arguments], cwd=ROOT, check=True, capture_output=True)
    elif not line.startswith(NOT_RUN):
        assert program == "python", line
        ran = script(*arguments)
        assert ran.status == 0, (line, ran.err)


def transcript(block, monkeypatch):
    """The block's commands, each with all that it prints. Long sentences are wrapped, as a terminal would."""
    screen = io.StringIO()
    for command in re.findall(r"^\$ (.*)", block, re.MULTILINE):
        print("$", command, file=screen)
        run_line(command, monkeypatch, screen)
    lines = screen.getvalue().splitlines()
    return "".join(
        (line if re.search("  |─", line) else textwrap.fill(line, 100, break_on_hyphens=False)) + "\n" for line in lines
    )


@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXAMPLE.search(page.read_text("utf-8"))], ids=lambda page: page.stem
)
def test_examples(page, demo_site, tmp_path, monkeypatch):
    monkeypatch.chdir(copy_of(demo_site.root, tmp_path))
    names = {}
    for language, about, code, sheet in EXAMPLE.findall(page.read_text("utf-8")):
        if sheet:
            fill_in(sheet, random.Random(0))
        elif about.startswith("file="):
            path = Path(about.removeprefix("file="))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(code, encoding="utf-8")
        elif about == "layout":
            found = games({"Cup.csv": code, "events.csv": "event,date\nCup,2026-03-14"})
            assert {(r, a[5:], x, b and b[5:], y) for r, a, x, b, y in found} == THE_SAME_GAMES
        elif language == "sql":
            assert Workspace().query(code).height, code
        elif language == "python":
            exec(code, names)
        elif language == "console":
            printed = transcript(code, monkeypatch).replace(str(tmp_path), "…")
            if os.environ.get("ITS_REWRITE_DOCS"):
                page.write_text(page.read_text("utf-8").replace(f"\n{code}```", f"\n{printed}```"), "utf-8")
            else:
                assert printed.split() == code.split(), "ITS_REWRITE_DOCS=1 makes this test rewrite the block"
        elif language == "sh":
            for line in code.replace(" && ", "\n").splitlines():
                run_line(line, monkeypatch)
        else:
            assert language in ("text", "yaml"), code


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        headings = re.findall(r"^#+ (.*)$", path.read_text("utf-8"), re.MULTILINE) if anchor else []
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
        ], anchor


def test_the_table_reference_is_current(demo):
    assert table_reference.PAGE.read_text("utf-8") == table_reference.reference(Workspace(demo))


@pytest.mark.parametrize(
    ("page", "names"), [("rules.md", AuditRule.__args__), ("seasons.md", Season.__struct_fields__[1:])]
)
def test_every_rule_and_key_is_described(page, names):
    text = (ROOT / "docs" / "reference" / page).read_text("utf-8")
    assert [name for name in names if f"`{name}" not in text] == []
