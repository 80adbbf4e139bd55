"""Kills builds at random moments: python tools/kill_builds.py COUNT

After each kill, the warehouse must hold exactly the old tables or the new ones, and the site must be one whole site.
"""

import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from builders import CUP, all_tables, put, snapshot


def start(folder):
    return subprocess.Popen([sys.executable, "-m", "its_analytics", "-C", folder, "build"], stderr=subprocess.DEVNULL)


def site(folder):
    return {path: content for path, content in snapshot(folder / "reports").items() if content and path.name[0] != "."}


def main(folder, count):
    rng, outcomes, versions = random.Random(0), Counter(), []
    inputs = [{"a.csv": CUP.replace(",7,", f",{op},")} for op in (7, 1)]
    for files in inputs:
        began = time.monotonic()
        assert start(put(folder, files)).wait() == 0
        seconds = time.monotonic() - began
        versions.append((all_tables(folder), site(folder)))
    old = 1
    while outcomes.total() < count:
        build = start(put(folder, inputs[1 - old]))
        time.sleep(rng.uniform(0.1, 1.1) * seconds)
        running = build.poll() is None
        build.kill()
        build.wait()
        now = [tables for tables, _ in versions].index(all_tables(folder))
        found = site(folder).items()
        assert any(files.items() <= found for _, files in versions), "the site is neither the old nor the new"
        if running:
            outcomes["old" if now == old else "new"] += 1
        old = now
    assert start(put(folder, inputs[1 - old])).wait() == 0
    assert (all_tables(folder), site(folder)) == versions[1 - old], "the last build left something behind"
    expected = {"its.duckdb", ".lock", ".stamp"}
    assert {path.name for path in (folder / "data/warehouse").iterdir()} <= expected
    print(f"{count} builds killed: the warehouse was {dict(outcomes)}, and always whole, as was the site.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]))
