"""A site or a forecast that reuses earlier work is the same as one made from nothing."""

import shutil
from unittest import mock

import pytest
from helpers import CUP, built

from its_analytics import Workspace
from its_analytics.folders import Folders
from its_analytics.report import season_files

HEADER = "event,date,round,scenario,player_1,faction_1,op_1,player_2,faction_2,op_2\n"
SPRING = HEADER + (
    "Spring,2025-03-15,1,Supplies,Ashgrove,Nomads,7,Birchall,Tohaa,3\n"
    "Spring,2025-03-15,1,Supplies,Cedarson,Tohaa,5,Dunnock,Nomads,6\n"
)
AUTUMN = SPRING.replace("Spring,2025-03", "Autumn,2025-10")  # in the next season
# Each is made after those above it. Most touch one season's games at most, so that the other's pages could be reused.
EDITS = {
    "a result": {"spring.csv": SPRING.replace(",7,", ",1,")},
    "a pairing": {"winter.csv": HEADER + "Winter,2026-01-10,1,Supplies,Ashgrove,Nomads,,Dunnock,Tohaa,\n"},
    "the players": {"players.csv": "name,country,club,anonymous\nAshgrove,ES,Owls,\nBirchall,US,,yes"},
    "a ruling": {"rulings.csv": "ruling,player,reason\nban,Cedarson,Late"},
    "the rules": {"seasons/16.toml": 'standings.order = ["op"]'},
    "the settings": {"settings.toml": '[site]\ntitle = "Owls"\nlanguage = "fr"'},
}


def site_and_forecast(root):
    Workspace(root).report()
    site = {path.relative_to(root): path.read_bytes() for path in (root / "reports").rglob("*") if path.is_file()}
    return site, Workspace(root).predict("Ashgrove", "Dunnock", faction_1="Nomads").rows()


@pytest.fixture
def club(tmp_path):
    return built(tmp_path, {"spring.csv": SPRING, "autumn.csv": AUTUMN})


def test_after_each_kind_of_edit_all_is_as_from_nothing(club, tmp_path, tmp_path_factory):
    site_and_forecast(tmp_path)
    for name, files in EDITS.items():
        built(tmp_path, files)
        fresh = Folders(tmp_path_factory.mktemp("fresh"))
        fresh.warehouse.parent.mkdir(parents=True)
        shutil.copy(Folders(tmp_path).warehouse, fresh.warehouse)
        assert site_and_forecast(tmp_path) == site_and_forecast(fresh.root), name


def test_only_the_season_that_changed_or_was_damaged_is_written_again(club, tmp_path):
    def written():
        with mock.patch.object(season_files, "season_files", wraps=season_files.season_files) as making:
            club.report()
        return [call.args[0].id for call in making.call_args_list]

    club.report()
    built(tmp_path, {"more.csv": CUP.replace("2025-03", "2026-04")})
    assert written() == ["17"]
    table = next(tmp_path.glob("reports/*/season-16-games.csv"))
    table.write_bytes(table.read_bytes().replace(b"7", b"8"))
    assert (written(), written()) == (["16"], [])


def test_a_damaged_state_of_the_forecasts_is_made_again(club, tmp_path):
    expected, state = club.predict("Ashgrove", "Birchall").rows(), tmp_path / "data/warehouse/.forecast.npz"
    for damaged in (b"", state.read_bytes()[:200], b"x" * 99):
        state.write_bytes(damaged)
        assert club.predict("Ashgrove", "Birchall").rows() == expected
