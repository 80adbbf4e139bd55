"""Writing a simulated circuit as raw files."""

import re
from collections.abc import Sequence
from pathlib import Path

from its_analytics.errors import InputError
from its_analytics.folders import Folders, file_name
from its_analytics.ingest.read.files import SIMULATED
from its_analytics.names.seasons import find_season
from its_analytics.outputs import Guard
from its_analytics.rules.load import load_rules
from its_analytics.simulate.circuit import Circuit, simulate
from its_analytics.simulate.truth import Plant
from its_analytics.writing import atomic_write, write_whole

DEMO_SEASONS = ("16", "17")
DEMO_GAMES = 3000
DEMO_PLANT = Plant(shift=0.3, craze=8, spain=160, unit_edge=0.3)  # large, so that 1,500 games a season can show them
_LARGEST_EDGE = 0.5
_MADE_UP_PIN = re.compile(rb"(^|,)SIM\d{4,},")
_NOTE = "# Simulated data\n\nEvery player, event and result in this folder is made up by `its simulate`.\n"


def circuit(
    seasons: Sequence[str],
    games: int,
    players: int | None,
    seed: int,
    faction_spread: float,
    first_turn_spread: float,
    plant: Plant | None = None,
    unit_edge: float | None = None,
) -> Circuit:
    if unit_edge is not None and not 0 <= unit_edge <= _LARGEST_EDGE:
        raise InputError(f"A unit's edge is in win rate, from 0 to {_LARGEST_EDGE}. For 10 points, write 0.1.")
    rules = load_rules()
    found = {text: find_season(str(text), {key: each.name for key, each in rules.seasons.items()}) for text in seasons}
    if unknown := [text for text, season in found.items() if not season]:
        raise InputError(f'There is no season "{unknown[0]}". The shipped ones are {", ".join(rules.seasons)}.')
    chosen = [rules.seasons[season] for season in found.values() if season]
    return simulate(
        chosen,
        games,
        players=players,
        seed=seed,
        faction_spread=faction_spread,
        first_turn_spread=first_turn_spread,
        plant=plant or Plant(unit_edge=unit_edge),
    )


def demo() -> Circuit:
    return circuit(
        DEMO_SEASONS, DEMO_GAMES, players=250, seed=1, faction_spread=0.08, first_turn_spread=0.1, plant=DEMO_PLANT
    )


def _is_simulated(path: Path) -> bool:
    """Whether a file is as `write_circuit` writes one: the note, or a table with a made-up PIN in every row."""
    content = path.read_bytes() if path.is_file() else b""
    rows = content.splitlines()[1:]
    return content == _NOTE.encode() or (bool(rows) and all(map(_MADE_UP_PIN.search, rows)))


def write_circuit(folders: Folders, made: Circuit, out: Path, file_per_event: bool = False) -> int:
    """Replaces the simulated files in `out`, touching no others, and returns the number of files of results."""
    parts = made.results.partition_by(["season", "event"] if file_per_event else ["season"], as_dict=True)
    tables = {out / f"{SIMULATED}{file_name(' '.join(map(str, key)))}.csv": rows for key, rows in parts.items()}
    tables[out / "players.csv"] = made.players
    if made.lists is not None:
        tables[out / "lists.csv"] = made.lists
    Guard(folders, raw=True).refuse_inputs(out)
    for path in (*tables, out / "README.md"):
        if path.exists() and not _is_simulated(path):
            raise InputError(
                f"{path} is not a simulated file, so we do not replace it. Name an empty folder with --out."
            )
    write_whole(out / "README.md", _NOTE)
    for path, rows in tables.items():
        with atomic_write(path) as file:
            rows.write_csv(file)
    for old in (*out.glob(f"{SIMULATED}*.csv"), out / "lists.csv"):
        if old not in tables and _is_simulated(old):
            old.unlink()
    return len(parts)
