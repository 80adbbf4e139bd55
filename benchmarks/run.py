"""Every benchmark, as one table of ratios: python benchmarks/run.py [--quick]

--quick leaves out the build of 4,000,000 games, which takes most of the time.
"""

import sys
import tempfile
from itertools import chain
from pathlib import Path

import balance_fit
import commands
import elo
from commands import Line

# The most time that we may take, as a multiple of the peer's.
TARGETS = {
    ("Elo, 4,000,000", "evalica"): 1,
    ("Build, a real-sized season", "an analyst's script"): 0.67,
    ("A club's build", ""): 6,
    ("A club's `its add`", ""): 13,
    ("`its add`", ""): 0.45,
    ("`its predict A B`, there", ""): 5,
    ("`its factions", ""): 8,
    ("`its compare", ""): 8,
    ("Build, a real-sized season", "the same in one file"): 2,
    ("Build, nothing changed", ""): 3,
    ("`its rankings`", ""): 2.5,
    ("`its --help`", ""): 1,
    ("The site", ""): 3,
    ("Build, 400,000 games", ""): 10,
    ("Build, 4,000,000 games", ""): 12,
    ("The balance fit", ""): 1 / 2,
}
MEMORY = {"Build, 400,000 games": 1, "Build, 4,000,000 games in ten seasons": 7.2}


def in_words(ratio: float, faster: bool) -> str:
    return f"{1 / ratio:.1f}× as fast" if faster else f"{ratio:.2f}× as long"


def row(line: Line) -> str:
    target = next(
        (most for (work, peer), most in TARGETS.items() if line.work.startswith(work) and line.peer.startswith(peer)),
        None,
    )
    ratio = line.ours / line.theirs
    faster = (target or ratio) <= 1 and not line.work.startswith(("`its", "Build, a real"))
    verdict = f"{in_words(target, faster)}: {'met' if ratio <= target else '**missed**'}" if target else ""
    if most := MEMORY.get(line.work):
        verdict += f"; under {most} GiB: {'met' if line.gibibytes < most else '**missed**'}"
    note = f"{line.gibibytes:.2f} GiB" if most else line.note
    work = f"{line.work} ({note})" if note else line.work
    return f"| {work} | {line.peer} | {line.ours:.3g} | {line.theirs:.3g} | {in_words(ratio, faster)} | {verdict} |"


if __name__ == "__main__":
    print("| Work | Beside | Ours, s | Theirs, s | Ratio | Target |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for each in chain(
            elo.measure(), balance_fit.measure(), commands.measure(Path(scratch), "--quick" not in sys.argv)
        ):
            print(row(Line(*each)), flush=True)
