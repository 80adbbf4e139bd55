"""Whole commands, each in a process of its own, beside their peers."""

import compileall
import csv
import datetime as dt
import random
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import its_analytics
from its_analytics import Workspace
from its_analytics.folders import Folders
from its_analytics.rules.load import load_rules
from its_analytics.simulate.circuit import simulate
from its_analytics.workspace.simulate import write_circuit

SEASON = 40_000
POOL = 12_000  # of whom some 8,000 play
IMPORT_DUCKDB = [sys.executable, "-c", "import duckdb"]
HEADER = "event,date,kind,round,player_1,op_1,player_2,op_2\n"
# A child's peak memory starts from its parent's, so a small process starts the command and reports.
WITH_PEAK = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, capture_output=True, stdin=subprocess.DEVNULL)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Line(NamedTuple):
    work: str
    peer: str
    ours: float
    theirs: float
    note: str = ""
    gibibytes: float = 0


def its(folder: Path, *arguments: str) -> list[object]:
    return [Path(sys.executable).with_name("its"), "-C", folder, *arguments]


def once(command: list[object]) -> tuple[float, float]:
    """Seconds, and peak memory in GiB."""
    seconds, peak = subprocess.check_output([sys.executable, "-c", WITH_PEAK, *map(str, command)]).split()
    return float(seconds), int(peak) / (1 << (30 if sys.platform == "darwin" else 20))


def from_nothing(folder: Path) -> tuple[float, float]:
    shutil.rmtree(folder / "data/warehouse", ignore_errors=True)
    return once(its(folder, "build", "--no-report"))


def circuit(folder: Path, games: int, seasons: int = 1, file_per_event: bool = True) -> Path:
    files = {
        f"y{year}": f'extends = "16"\nstart = {year}-01-01\nend = {year}-12-31\n'
        for year in range(2030, 2030 + seasons)
    }
    (folder / "data/raw/seasons").mkdir(parents=True)
    for name, text in files.items():
        (folder / f"data/raw/seasons/{name}.toml").write_text(text)
    rules = load_rules({name: (name, tomllib.loads(text)) for name, text in files.items()})
    made = simulate([rules.seasons[name] for name in files], games, players=games // seasons * POOL // SEASON)
    write_circuit(Folders(folder), made, folder / "data/raw/demo", file_per_event)
    return folder


def check_against_script(folder: Path) -> None:
    for file, query in (
        ("ratings", "SELECT player_id, rating FROM rankings"),
        ("win_rates", "SELECT faction, win_rate FROM faction_stats"),
    ):
        theirs = {
            name: float(value) for name, value in csv.reader((folder / f"{file}.csv").read_text("utf-8").splitlines())
        }
        ours = dict(Workspace(folder).query(query).rows())
        assert ours.keys() == theirs.keys()
        assert all(abs(ours[name] - theirs[name]) < 1e-6 for name in ours), f"the script's {file} differ"


def awkward_shapes() -> dict[str, str]:
    rng = random.Random(0)

    def game(event: str, kind: str, number: object, one: str, two: str) -> str:
        return f"{event},2025-03-15,{kind},{number},{one},{rng.randint(0, 10)},{two},{rng.randint(0, 10)}\n"

    def rounds(event: str, field: list[str], count: int) -> Iterator[str]:
        for number in range(1, count + 1):
            rng.shuffle(field)
            yield from (game(event, "", number, *pair) for pair in zip(field[::2], field[1::2], strict=True))

    alike = ["Alexand" + "".join(chr(97 + n // 26**place % 26) for place in range(4)) for n in range(20_000)]
    return {
        "A league of 5,000 games between two players, most in doubt as copies": "".join(
            game("Duel", "league", "", "Ash", "Birch") for _ in range(5000)
        ),
        "One event of 2,000 players": "".join(rounds("Huge", [f"Player {n}" for n in range(2000)], 5)),
        "20,000 near-equal names": "".join(line for n in range(1000) for line in rounds(f"E{n}", alike[n::1000], 1)),
    }


def beside_import(work: str, command: list[object], runs: int = 7) -> Line:
    pairs = [(once(command)[0], once(IMPORT_DUCKDB)[0]) for _ in range(runs)]
    return Line(work, "`import duckdb`", *map(min, zip(*pairs, strict=True)))


def in_a_club(scratch: Path) -> Iterator[Line]:
    """Twelve events of eight players and three rounds, and then one more."""
    rng, folder = random.Random(0), scratch / "club"
    (folder / "data/raw").mkdir(parents=True)
    names = [f"{first} {last}" for first in ("Ash", "Birch", "Cedar", "Dunn") for last in ("Vale", "Moor", "Lake")]
    factions = dict(zip(names, ["Nomads", "Ariadna", "Tohaa", "ALEPH"] * 3, strict=True))

    def write_event(day: dt.date, path: Path) -> Path:
        field, lines = rng.sample(names, 8), [f"{HEADER.strip()},faction_1,faction_2,scenario,first_turn"]
        for number, scenario in enumerate(("Supplies", "Acquisition", "Frontline"), 1):
            rng.shuffle(field)
            for one, two in zip(field[::2], field[1::2], strict=True):
                game = f"{one},{rng.randint(0, 10)},{two},{rng.randint(0, 10)},{factions[one]},{factions[two]}"
                lines.append(f"Club day {day},{day},,{number},{game},{scenario},{rng.randint(1, 2)}")
        path.write_text("\n".join(lines))
        return path

    days = [dt.date(2024, 9, 7) + dt.timedelta(weeks=3 * n) for n in range(13)]
    for day in days[:-1]:
        write_event(day, folder / f"data/raw/simulated-{day}.csv")
    pairs = [(from_nothing(folder)[0], once(IMPORT_DUCKDB)[0]) for _ in range(7)]
    yield Line("A club's build: 12 events, without the site", "`import duckdb`", *map(min, zip(*pairs, strict=True)))

    file, pairs = write_event(days[-1], scratch / "simulated-new.csv"), []
    for _ in range(7):
        (folder / "data/raw" / file.name).unlink(missing_ok=True)
        once(its(folder, "build"))
        pairs.append((once(its(folder, "add", str(file)))[0], once(IMPORT_DUCKDB)[0]))
    yield Line("A club's `its add`, with the site", "`import duckdb`", *map(min, zip(*pairs, strict=True)))


def on_four_seasons(scratch: Path) -> Iterator[Line]:
    """What a keeper does most. The simulated files leave the demo's folder, or adding another would hide them."""
    folder = circuit(scratch / "four", 4 * SEASON, seasons=4)
    (folder / "data/raw/demo").rename(folder / "data/raw/circuit")
    one, two, runs = "SIM00001", "SIM00002", []
    for day in (27, 28):
        file = scratch / f"simulated-{day}.csv"
        file.write_text(
            f"event,date,rounds,round,pin_1,op_1,pin_2,op_2\nLate {day},2033-12-{day},3,1,{one},7,{two},3\n"
        )
        for made in ("data/warehouse", "reports"):
            shutil.rmtree(folder / made, ignore_errors=True)
        runs.append((once(its(folder, "build"))[0], once(its(folder, "add", str(file)))[0]))
    whole, added = map(min, zip(*runs, strict=True))
    yield Line("`its add` of one event, with the site, on four seasons", "building all from nothing", added, whole)
    yield beside_import("The first `its predict` after that", its(folder, "predict", one, two), runs=1)
    yield beside_import("`its predict A B`, there", its(folder, "predict", one, two))
    yield beside_import("`its pair`, there", its(folder, "pair", "Late 28"), runs=4)
    yield beside_import("`its check FILE`, there", its(folder, "check", str(file)), runs=4)


def measure(scratch: Path, largest: bool) -> Iterator[Line]:
    compileall.compile_dir(Path(its_analytics.__file__).parent, quiet=1)  # as an installed package is
    real, whole = circuit(scratch / "real", SEASON), circuit(scratch / "whole", SEASON, file_per_event=False)
    script = [sys.executable, Path(__file__).with_name("analyst_script.py"), real]
    runs = [(from_nothing(real)[0], once(script)[0], from_nothing(whole)[0]) for _ in range(5)]
    usual, by_script, one_file = map(min, zip(*runs, strict=True))
    check_against_script(real)
    assert Workspace(real).table("rankings").equals(Workspace(whole).table("rankings"))
    size = "{:,} games, {:,} players, {:,} files".format(
        *(Workspace(real).table(name).height for name in ("games", "players", "events"))
    )
    yield Line("Build, a real-sized season", "an analyst's script", usual, by_script, size)
    yield Line("Build, a real-sized season", "the same in one file", usual, one_file)

    yield beside_import("Build, nothing changed", its(real, "build", "--no-report"))
    yield beside_import("`its rankings`", its(real, "rankings"))
    yield beside_import("`its --help`", its(real, "--help"))
    yield beside_import("`its factions --since DATE`", its(real, "factions", "--since", "2030-07-01"))
    yield beside_import("`its compare factions --at DATE`", its(real, "compare", "factions", "--at", "2030-07-01"))
    seconds = once(its(real, "report"))[0]
    megabytes = sum(path.stat().st_size for path in (real / "reports").rglob("*") if path.is_file()) / 1e6
    yield Line("The site, from nothing", "the usual build", seconds, usual, f"{megabytes:.1f} MB")
    yield from in_a_club(scratch)
    yield from on_four_seasons(scratch)

    for n, (work, text) in enumerate(awkward_shapes().items()):
        (scratch / f"{n}/data/raw").mkdir(parents=True)
        (scratch / f"{n}/data/raw/simulated-games.csv").write_text(HEADER + text)
        yield Line(work, "the usual build", from_nothing(scratch / str(n))[0], usual)

    tenfold, peak = from_nothing(circuit(scratch / "tenfold", 10 * SEASON))
    yield Line("Build, 400,000 games", "the usual build", tenfold, usual, gibibytes=peak)
    if largest:
        seconds, peak = from_nothing(circuit(scratch / "largest", 100 * SEASON, seasons=10))
        yield Line("Build, 4,000,000 games in ten seasons", "400,000 games", seconds, tenfold, gibibytes=peak)
