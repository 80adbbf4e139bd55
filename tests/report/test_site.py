"""The site's files on disk."""

import itertools
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

import pytest
from helpers import Killed, as_csv, built, copy_of, dying, rows
from sites import LATER, NAMES, ODD_SEASON, query

from its_analytics.folders import Folders
from its_analytics.report import bundle, content
from its_analytics.report.bundle import bundling
from its_analytics.report.site import is_current, write_site
from its_analytics.warehouse.reader import Reader

DISK_CHANGES = ((Path, "write_bytes"), (Path, "replace"), (Path, "unlink"), (shutil, "rmtree"))


@pytest.fixture(autouse=True)
def real_bundling(monkeypatch):
    """These tests also show that a rebuild keeps the earlier site's Vega."""
    monkeypatch.setattr(bundle, "bundling", bundling)


@pytest.fixture(scope="module")
def cup_with_later_games(cup, tmp_path_factory):
    folder = copy_of(cup.root, tmp_path_factory.mktemp("later"))
    built(folder, LATER)
    return folder


@pytest.fixture
def outdated(cup_with_later_games, tmp_path):
    """A workspace whose warehouse has an event that its site lacks."""
    return Folders(copy_of(cup_with_later_games, tmp_path / "outdated"))


def files(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def current(folders):
    with Reader(folders) as reader:
        return is_current(folders, reader.fingerprint)


def test_the_entry_page_reads_without_scripts(demo_site):
    html = re.sub(r"(?s)<(script|style).*?</\1>", "", (demo_site.reports / "index.html").read_text("utf-8"))
    text = " ".join(re.sub(r"<[^>]+>", "", html).split())
    [(leader,)] = query(demo_site, "SELECT player_name FROM rankings WHERE season = '17' AND world_rank = 1")
    flagged = query(demo_site, "SELECT scenario, verdict FROM scenario_balance WHERE season = '17' AND flagged")
    assert f"{leader} leads" in text
    [(differing,)] = query(
        demo_site, "SELECT count(*) FROM scenario_balance WHERE season = '17' AND difference_flagged"
    )
    assert f"{differing} of 15 scenarios differ" in text
    assert all(verdict in text for _, verdict in flagged)
    assert all(words in text for words in ("Simulated data", "not the official ones", "chosen after a roll"))


def test_the_same_warehouse_gives_the_same_bytes(demo_site, cup, tmp_path):
    shutil.copytree(demo_site.root / "data", tmp_path / "data")
    shutil.copytree(cup.reports, tmp_path / "reports")
    code = "import sys, its_analytics.report.site as s; s.write_site(s.Folders(sys.argv[1]))"
    elsewhere = os.environ | {"PYTHONHASHSEED": "7", "TZ": "America/Los_Angeles", "LC_ALL": "C"}
    subprocess.run([sys.executable, "-c", code, tmp_path], check=True, env=elsewhere)
    assert files(tmp_path / "reports") == files(demo_site.reports)


def test_asking_whether_it_is_current_imports_nothing_heavy(cup):
    code = (
        "import sys, its_analytics.report.site as s; s.is_current(s.Folders(sys.argv[1]), '');"
        "print({'duckdb', 'altair', 'jinja2', 'polars', 'vl_convert'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, cup.root], text=True).strip() == "set()"


@pytest.mark.parametrize("pattern", ["index.html", "site-*/player-0.js", "site-*/site.js", ".its-site.json"])
@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(b"[1]")])
def test_a_damaged_site_is_noticed_and_mended(small, pattern, harm):
    assert current(small)
    assert not is_current(small, "another")
    whole = files(small.reports)
    harm(next(small.reports.glob(pattern)))
    assert not current(small)
    with quick_vega(whole):
        write_site(small)
    assert current(small)
    assert files(small.reports).items() >= whole.items()


def produced(site):
    return {name: data for name, data in site.items() if name not in (".its-site.json", bundle.VEGA)}


def quick_vega(site):
    """No other process, and a bundler that answers at once: this is also the way taken when none can start."""
    stack = ExitStack()
    stack.enter_context(mock.patch("subprocess.Popen", side_effect=OSError))
    stack.enter_context(mock.patch("vl_convert.javascript_bundle", return_value=site[bundle.VEGA].decode()))
    return stack


def test_a_rebuild_removes_its_own_files_and_no_others(outdated):
    [old] = [path.parent.name for path in outdated.reports.glob("*/player-0.js")]
    theirs = ["notes.txt", "lists/world.csv", "images/16/mine.png", "site-mine/a.js", f"{old}/es/mine.txt"]
    for name in [*theirs, "index.html", "index.kept-1.html"]:
        (outdated.reports / name).parent.mkdir(parents=True, exist_ok=True)
        (outdated.reports / name).write_text(name)
    with mock.patch("subprocess.Popen") as bundler:
        write_site(outdated)
    bundler.assert_not_called()
    found = files(outdated.reports)
    assert all(found[name] == name.encode() for name in [*theirs, "index.kept-1.html"])
    assert found["index.kept-2.html"] == b"index.html"
    assert [name for name in found if name.startswith(old)] == theirs[-1:]
    assert current(outdated)


def test_a_manifest_cannot_name_files_outside(small):
    (outside := small.root / "mine.txt").write_text("mine")
    manifest = small.reports / ".its-site.json"
    manifest.write_text(manifest.read_text().replace('"files": {', '"files": {"site-vega/../../mine.txt": {}, '))
    (small.reports / "site-vega").mkdir()
    write_site(small)
    assert outside.exists()


def test_killed_at_any_step_the_site_is_whole_and_the_next_build_tidies_up(outdated, cup):
    old = files(outdated.reports)
    write_site(outdated)
    new, seen = files(outdated.reports), set()
    with (
        Reader(outdated) as reader,
        mock.patch("os.fsync"),
        mock.patch.object(content, "shared_files") as making,
        mock.patch("its_analytics.queries.pages.seasons", return_value=[]),
    ):
        opened = mock.MagicMock(
            **{"return_value.__enter__.return_value": reader, "return_value.__exit__.return_value": False}
        )
        with mock.patch("its_analytics.warehouse.reader.Reader", opened):
            for step in itertools.count(step=1):
                shutil.rmtree(outdated.reports)
                shutil.copytree(cup.reports, outdated.reports)
                making.return_value = produced(new)
                try:
                    with dying(step, *DISK_CHANGES):
                        write_site(outdated)
                    break
                except Killed:
                    left = files(outdated.reports)
                is_new = left["index.html"] == new["index.html"]
                seen.add(is_new)
                assert left.items() >= produced(new if is_new else old).items()
                assert left[bundle.VEGA] == old[bundle.VEGA]
                assert is_new or not is_current(outdated, reader.fingerprint)
                # The next site is not the one that was cut short, so it cannot just cover the leftovers.
                making.return_value = produced(old)
                write_site(outdated)
                assert produced(files(outdated.reports)) == produced(old)
                assert all(any(path.iterdir()) for path in outdated.reports.rglob("*") if path.is_dir())
    assert seen == {False, True}


@pytest.mark.parametrize(
    "step",
    ["season_files.print_csv", "season_files.shards", "pages.season_pages", "pages.index", "content.image_files"],
)
def test_a_failure_while_making_the_files_changes_nothing(outdated, step):
    before = files(outdated.reports)
    with mock.patch(f"its_analytics.report.{step}", side_effect=OSError("full")), pytest.raises(OSError, match="full"):
        write_site(outdated, images=True)
    assert files(outdated.reports) == before


def test_images_last_until_the_results_change(small):
    games = [{"date": "2030-01-01", "scenario": NAMES[0], "player_1": "A", "op_1": 9, "player_2": "B", "op_2": 1}]
    season = 'extends = "16"\nname = "Club"\nstart = 2030-01-01\nend = 2030-12-31\n'
    (small.root / "data/raw/cup.csv").unlink()
    built(small.root, {"simulated-a.csv": as_csv(games), f"seasons/{ODD_SEASON}.toml": season})
    write_site(small, images=True)
    write_site(small)
    images = files(small.reports / "images")
    assert sorted(images) == ["unnamed/scenario_outcomes.png", "unnamed/scenario_outcomes.svg"]
    assert images["unnamed/scenario_outcomes.png"].startswith(b"\x89PNG")
    texts = set(ElementTree.fromstring(images["unnamed/scenario_outcomes.svg"]).itertext())
    assert {NAMES[0], "Simulated data · Club · Unofficial"} <= texts
    built(small.root, LATER)
    write_site(small)
    assert not (small.reports / "images").exists()


def test_downloads_defuse_formulas_and_name_no_raw_file(odd_site):
    games = rows(next(odd_site.reports.glob("*/season-*-games.csv")))
    assert (len(games), "source_file" in games[0]) == (90, False)
    assert "'=1+1" in [row["player_name"] for row in rows(next(odd_site.reports.glob("*/season-*-rankings.csv")))]
