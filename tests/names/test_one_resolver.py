"""Every command takes a name as the build does."""

import pytest
from helpers import built, its, put

from its_analytics import InputError, Workspace

GAMES = """event,date,extras,round,scenario,player_1,pin_1,faction_1,op_1,player_2,pin_2,faction_2,op_2
Old,2025-01-15,,1,Supplies,Sapling,A0001,Blue,10,Birch,A0002,Tohaa,0
Old,2025-01-15,,1,Supplies,Quux Vale,A0003,Tohaa,9,Dunn,,Azul,1
Cup,2025-03-15,Spec-Ops,1,Supplies,Ash,A0001,Blue,10,Dunn,,Tohaa,0
Cup,2025-03-15,Spec-Ops,1,Supplies,Quux Vale,A0003,Tohaa,8,Birch,A0002,Blue,2
"""
FILES = {
    "a.csv": GAMES,
    "players.csv": "pin,name,country,anonymous\nA0001,Ash,ES,\nA0003,Quux Vale,,yes",
    "aliases.csv": (
        "kind,alias,name\nplayer,Ashy,Ash\nplayer,Cinders,Ashy\nplayer,Dunny,Dunn\nplayer,QV,A0003\n"
        "faction,Blue,PanOceania\nfaction,Azul,Blue\nscenario,Vorräte,Supplies\ncountry,Spanien,ES\nextra,SO,Spec-Ops"
    ),
}
NAMES = [
    *((written, "A0001") for written in ("ash", "a0001", "Ashy", "Cinders", "Sapling")),
    ("Dunny", "name:dunn"),
    *((written, "anonymous-1") for written in ("Quux Vale", "A0003", "QV")),
]


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    folder = tmp_path_factory.mktemp("names")
    built(folder, FILES)
    return folder


@pytest.mark.parametrize(("written", "player_id"), NAMES)
def test_a_player_by_any_of_their_names(club, written, player_id):
    workspace = Workspace(club)
    assert set(workspace.player(written)["player_id"]) == {player_id}
    by_name, by_id, new = (its(club, "predict", who, "Birch", "--format", "json") for who in (written, player_id, "X"))
    assert by_name.json()[0]["expected_1"] == by_id.json()[0]["expected_1"] != new.json()[0]["expected_1"]
    assert "newcomer" not in by_name.err
    round_2 = workspace.pair("Cup", drop=written, seed=1)
    dropped = {"A0001": "Ash", "name:dunn": "Dunn", "anonymous-1": "Quux Vale"}[player_id]
    assert {*round_2["player_1"], *round_2["player_2"]} == {"Ash", "Birch", "Dunn", "Quux Vale", "BYE"} - {dropped}


def test_a_slip_in_an_earlier_name_or_an_alias_suggests_todays_name_but_no_anonymous_player(club):
    for written in ("Saplng", "Cindres"):
        assert 'Did you mean "Ash"?' in its(club, "player", written).err
    assert 'Did you mean "Ash"?' in its(club, "predict", "Saplng", "Birch").err
    assert "Did you mean" not in its(club, "player", "Quux Val").err


def test_factions_scenarios_countries_extras_and_seasons_by_their_aliases(club):
    workspace = Workspace(club)
    assert workspace.matchups("blue")["faction", "games"].rows() == [("PanOceania", 4)]
    assert workspace.scenarios("vorrate", extra="so")["scenario", "games"].rows() == [("Supplies", 2)]
    assert workspace.rankings(country="spanien", season="Temporada 16")["player_name"].to_list() == ["Ash"]


def test_an_event_is_paired_by_its_id_too(club):
    event_id = Workspace(club).standings("cup")["event_id"][0]
    assert Workspace(club).pair(event_id, seed=1).equals(Workspace(club).pair("CUP", seed=1))


def test_the_warehouse_alone_knows_aliases_but_no_anonymous_name(tmp_path):
    workspace = built(tmp_path, FILES)
    (tmp_path / "data/raw").rename(tmp_path / "away")
    assert set(workspace.player("Cinders")["player_name"]) == {"Ash"}
    assert b"quux" not in (tmp_path / "data/warehouse/its.duckdb").read_bytes().lower()
    with pytest.raises(InputError, match="no player"):
        workspace.player("QV")


def test_a_waiting_player_keeps_a_name_with_a_comma(tmp_path):
    put(tmp_path, {"Cup.csv": 'date,round,player_1,op_1,player_2,op_2\n2025-03-15,1,"Kim, son of Lee",,Ash,'})
    assert "Kim, son of Lee against Ash has no OP." in its(tmp_path, "pair", "Cup").err


def test_check_shows_what_points_to_the_file_and_not_what_sounds_like_it(tmp_path):
    other = 'date,player_1,op_1,player_2,op_2\n2025-01-15,"See new.csv, row 2",,Elm,'
    (put(tmp_path, {"old.csv": other}) / "new.csv").write_text(
        GAMES.replace("Blue", "Nomads").replace("Azul", "Nomads")
    )
    said = its(tmp_path, "check", tmp_path / "new.csv").err
    assert "0 errors" in said and "old.csv" not in said
