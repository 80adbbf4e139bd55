"""A site or a forecast that reuses earlier work is the same as one made from nothing."""

import shutil
from unittest import mock

from helpers import built

from its_analytics import Workspace
from its_analytics.folders import Folders
from its_analytics.report import season_files

HEADER = "event,date,round,scenario,player_1,faction_1,op_1,player_2,faction_2,op_2\n"
SPRING = HEADER + (
    "Spring,2025-03-15,1,Supplies,Ashgrove,Nomads,7,Birchall,Tohaa,3\n"
    "Spring,2025-03-15,1,Supplies,Cedarson,Tohaa,5,Dunnock,Nomads,6\n"
)
AUTUMN = SPRING.replace("Spring,2025-03", "Autumn,2025-10")  # in the next season
# Edits, each made after those above it, with the seasons whose pages it changes.
EDITS = [
    (
        {"players.csv": "name,country,club,anonymous\nAshgrove,ES,Owls,\nBirchall,US,,yes"},
        set(),
    ),  # the build wrote them
    ({"rulings.csv": "ruling,player,reason\nban,Cedarson,Late"}, {"16", "17"}),
    ({"spring.csv": SPRING.replace(",7,", ",1,")}, {"16"}),
    ({"seasons/16.toml": 'standings.order = ["vp", "tp"]'}, {"16"}),
    ({"winter.csv": HEADER + "Winter,2026-01-10,1,Supplies,Ashgrove,Nomads,,Dunnock,Tohaa,\n"}, {"17"}),
    ({"settings.toml": '[site]\ntitle = "Owls"\nlanguage = "fr"'}, set()),
]


def seasons_written(root):
    with mock.patch.object(season_files, "season_files", wraps=season_files.season_files) as making:
        Workspace(root).report()
    return {call.args[0].id for call in making.call_args_list}


def site(root):
    return {path.relative_to(root): path.read_bytes() for path in (root / "reports").rglob("*") if path.is_file()}


def forecast(root):
    return Workspace(root).predict("Ashgrove", "Dunnock", faction_1="Nomads").rows()


def test_only_what_changed_or_was_damaged_is_made_again_and_all_is_as_from_nothing(tmp_path):
    club, fresh = tmp_path / "club", tmp_path / "fresh"
    built(club, {"spring.csv": SPRING, "autumn.csv": AUTUMN}).report()
    first_forecast = forecast(club)
    for files, seasons in EDITS:
        built(club, files)
        assert seasons_written(club) == seasons, files

    table = next(club.glob("reports/*/season-16-games.csv"))
    table.write_bytes(table.read_bytes() + b"x")
    assert seasons_written(club) == {"16"}

    Folders(fresh).warehouse.parent.mkdir(parents=True)
    shutil.copy(Folders(club).warehouse, Folders(fresh).warehouse)
    Workspace(fresh).report()
    assert site(club) == site(fresh)
    assert forecast(club) == forecast(fresh) != first_forecast

    state = club / "data/warehouse/.forecast.npz"
    for damaged in (b"", state.read_bytes()[:200], b"x" * 99):
        state.write_bytes(damaged)
        assert forecast(club) == forecast(fresh)
