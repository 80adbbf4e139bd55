"""Compares a release with the working tree: python tools/compare_release.py [COMMIT]

Both build the demo, the cases and the public data. Every exported table, and what each lookup prints, must be the
same. Only the backtest's unrounded sums may differ, past their tenth decimal. The exit status is 1 if any differs.
"""

import csv
import difflib
import json
import os
import re
import shutil
import sys
import tempfile
from contextlib import suppress
from itertools import islice
from pathlib import Path

from releases import ROOT, check_out, its, start_with

LATEST = "696e5a2"
BUILD = ["build --no-report --skip-invalid", "export --out out", "check --all", "check --format json"]
LOOKUPS = [
    *("rankings", "rankings --region spain --as-of 2025-02-01", "standings", "events", "audit", "honours --veterans"),
    *("diff", "factions", "factions --top --parents --tier mid", "factions --by month", "matchups", "matchups pano"),
    *("scenarios", "scenarios Supplies", "scenarios --by-objective --season 16", "backtest", "backtest --calibration"),
    *(f"player SIM0002 --show {part}" for part in ("seasons", "events", "factions", "scenarios", "opponents")),
    *("player SIM0002", "predict SIM0002 SIM0003 --faction-1 Nomads", "sql", "sql --columns rankings"),
]
LATER_CASES = ("source-", "doubt-", "ruling-")  # of what that release could not do
SHOWN_LINES = 12


def workspaces() -> dict[str, Path]:
    public = [ROOT.parent / "shared" / "data" / name for name in ("ninth_age", "pool_cup")]
    folders = [path for path in (*sorted((ROOT / "tests" / "cases").iterdir()), *public) if (path / "data").is_dir()]
    return {"demo": ROOT} | {path.name: path for path in folders if not path.name.startswith(LATER_CASES)}


def record(out: Path) -> None:
    """Leaves each workspace's export, and what its commands print, in out/NAME/out."""
    for name, source in workspaces().items():
        shutil.copytree(source / "data" / "raw", out / name / "data" / "raw", copy_function=shutil.copyfile)
        os.chdir(out / name)
        Path("out").mkdir()
        lookups = LOOKUPS if name in ("demo", "ninth_age", "pool_cup") else []
        for line in (*BUILD, *lookups, *(f"{each} --format json" for each in lookups)):
            Path("out", f"its {line}.txt").write_text("".join(its(line.split())), encoding="utf-8")


def lines(path: Path, released: Path) -> list[str]:
    """Of a table, only the columns that the release has: later ones may be added."""
    text = path.read_text(encoding="utf-8-sig") if path.exists() else ""
    if "backtest" in path.name:
        text = re.sub(r"\d\.\d{11,}", lambda number: f"{float(number[0]):.10f}", text)
    text = re.sub(r"Wrote \d+ tables", "Wrote the tables", text)
    if path.suffix == ".csv" and text.count("\n") == 1:
        return []
    old = records(released.read_text(encoding="utf-8-sig"), path.name)
    if old and (rows := records(text, path.name)):
        return [str([row.get(name) for name in old[0]]) for row in rows]
    return text.splitlines()


def records(text: str, name: str) -> list[dict[str, object]]:
    if name.endswith(".csv"):
        return list(csv.DictReader(text.splitlines(keepends=True)))
    start = text.find("[")
    with suppress(ValueError):
        return list(json.JSONDecoder().raw_decode(text, start)[0]) if name.endswith("json.txt") else []
    return []


def compare(commit: str, scratch: Path) -> int:
    old, new = scratch / "old", scratch / "new"
    trees = {old: check_out(commit, scratch / "code"), new: ROOT}
    workers = [start_with(code, __file__, "--record", out) for out, code in trees.items()]
    if any([worker.wait() for worker in workers]):  # noqa: C419 (both must end)
        return 1
    names = sorted(path.relative_to(old) for path in old.glob("*/out/[!.]*"))
    both = {name: [lines(out / name, old / name) for out in trees] for name in names}
    differing = [name for name, (then, now) in both.items() if then != now]
    for name in differing:
        changes = difflib.unified_diff(*both[name], str(name), "now", n=0, lineterm="")
        print("\n".join(line[:300] for line in islice(changes, SHOWN_LINES)))
    print(
        f"{len(names):,} tables and outputs of {len(workspaces())} workspaces: {len(differing)} differ from {commit}."
    )
    return bool(differing)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--record"]:
        record(Path(sys.argv[2]))
    else:
        with tempfile.TemporaryDirectory() as folder:
            sys.exit(compare(sys.argv[1] if sys.argv[1:] else LATEST, Path(folder)))
