"""The share of a season's build that goes to raising doubts and wording them: python benchmarks/doubts.py"""

import random
import statistics
import string
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GAMES, NAMES, RUNS = 40_000, 20_000, 5
# Builds as the command does, and prints the seconds spent in each step that only doubts need.
TIMED = """
import sys, time
from its_analytics.cli import main
from its_analytics.ingest import ingested
from its_analytics.ingest.check import stage as check
from its_analytics.ingest.identify import stage as identify
from its_analytics.ingest.parse import types

spent = 0.0

def timed(owner, name):
    def run(*arguments, step=getattr(owner, name)):
        global spent
        start = time.perf_counter()
        result = step(*arguments)
        spent += time.perf_counter() - start
        return result
    setattr(owner, name, run)

timed(check, "doubt_garbled_names")
timed(check, "doubt_byes")
timed(check, "_doubt_across_games")
timed(check, "settle_reports")
timed(identify, "drop_false_pins")
timed(types, "doubt_states")
timed(ingested.Ingested, "in_words")
try:
    main()
finally:
    print(spent)
"""


def near_equal_names(folder: Path) -> None:
    """Writes a season of players without PINs, whose names come in fours that differ in one letter."""
    rng = random.Random(0)
    stems = ["".join(rng.choices(string.ascii_lowercase, k=11)) for _ in range(NAMES // 4)]
    names = [f"{stem[:5]}{letter} {stem[5:]}".title() for stem in stems for letter in "bcdf"]
    (raw := folder / "data" / "raw").mkdir(parents=True)
    rng.shuffle(names)
    for event in range(GAMES // 30):
        field, lines = [names[(event * 20 + n) % NAMES] for n in range(20)], ["date,round,player_1,op_1,player_2,op_2"]
        for number in (1, 2, 3):
            rng.shuffle(field)
            pairs = zip(field[::2], field[1::2], strict=True)
            lines += [f"2026-03-{event % 28 + 1:02},{number},{a},{rng.randint(0, 10)},{b},5" for a, b in pairs]
        (raw / f"simulated-{event}.csv").write_text("\n".join(lines))


def share(folder: Path) -> str:
    shares = []
    for _ in range(RUNS):
        start = time.perf_counter()
        command = [sys.executable, "-c", TIMED, "-C", str(folder), "build", "--force", "--no-report"]
        spent = float(subprocess.run(command, capture_output=True, text=True, check=True).stdout)
        shares.append((spent / (time.perf_counter() - start - spent), spent))
    added, seconds = statistics.median_low(shares)
    return f"doubts add {added:.0%} ({seconds:.2f} s)"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        season, alike = Path(scratch, "season"), Path(scratch, "alike")
        simulate = ["simulate", "--games", str(GAMES), "--season", "17", "--file-per-event"]
        subprocess.run(
            [sys.executable, "-m", "its_analytics", "-C", season, *simulate], check=True, capture_output=True
        )
        near_equal_names(alike)
        print(f"A simulated season: {share(season)}")
        print(f"{NAMES:,} near-equal names: {share(alike)}")


if __name__ == "__main__":
    main()
