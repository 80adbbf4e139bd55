"""Writing a simulated circuit as raw files."""

from collections.abc import Sequence
from pathlib import Path

from its_analytics.errors import InputError
from its_analytics.folders import aside, file_name, write_whole
from its_analytics.ingest.read.files import SIMULATED
from its_analytics.names.seasons import find_season
from its_analytics.rules.load import load_rules
from its_analytics.simulate.circuit import Circuit, simulate

DEMO_SEASONS = ("16", "17")
DEMO_GAMES = 3000
_NOTE = "# Simulated data\n\nEvery player, event and result in this folder is made up by `its simulate`.\n"


def circuit(
    seasons: Sequence[str],
    games: int,
    players: int | None,
    seed: int,
    faction_spread: float,
    first_turn_spread: float,
) -> Circuit:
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
    )


def demo() -> Circuit:
    return circuit(DEMO_SEASONS, DEMO_GAMES, players=250, seed=1, faction_spread=0.08, first_turn_spread=0.1)


def write_circuit(made: Circuit, folder: Path, file_per_event: bool = False) -> int:
    """Replaces the simulated files in `folder`, touching no others, and gives the number of files of results."""
    note = folder / "README.md"
    ours = note.is_file() and note.read_bytes() == _NOTE.encode()
    if not ours and (taken := [path for path in (note, folder / "players.csv") if path.exists()]):
        raise InputError(f"{taken[0]} is not ours to replace. Name an empty folder with --out.")
    for old in folder.glob(f"{SIMULATED}*.csv"):
        old.unlink()
    write_whole(note, _NOTE)
    with aside(folder / "players.csv") as partial:
        made.players.write_csv(partial)
    parts = made.results.partition_by(["season", "event"] if file_per_event else ["season"], as_dict=True)
    for key, rows in parts.items():
        rows.write_csv(folder / f"{SIMULATED}{file_name(' '.join(map(str, key)))}.csv")
    return len(parts)
