"""Every command takes a name as the build does."""

import polars as pl
import pytest
from helpers import built, copy_of, its, put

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
SPELLINGS = {
    "A0001": ["ash", "Ashy", "Cinders", "Sapling", "a0001", "a-0001", "#A 0001"],
    "name:dunn": ["Dunny"],
    "anonymous-1": ["Quux Vale", "QV", "a-0003"],
}


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    folder = tmp_path_factory.mktemp("names")
    built(folder, FILES)
    return folder


@pytest.mark.parametrize("player_id", SPELLINGS)
def test_a_player_is_shown_by_any_of_their_names_and_pins(club, player_id):
    for written in SPELLINGS[player_id]:
        assert set(Workspace(club).player(written)["player_id"]) == {player_id}, written


def test_a_player_is_forecast_by_any_of_their_names_and_pins(club, tmp_path):
    pairings = [(player_id, f"{written},") for player_id, each in SPELLINGS.items() for written in (player_id, *each)]
    pairings += [("A0001", "Ash,a.0001"), ("A0001", "Ash,A1"), ("newcomer", "Zed,A1")]
    (tmp_path / "next.csv").write_text("player_1,pin_1,player_2\n" + "".join(f"{row},Birch\n" for _, row in pairings))
    with pytest.warns(UserWarning, match="a new player") as caught:
        scores = Workspace(club).predict(file=tmp_path / "next.csv")["expected_1"]
    assert ['"Zed"' in str(each.message) for each in caught] == [True]
    assert len(set(zip((player_id for player_id, _ in pairings), scores, strict=True))) == scores.n_unique() == 4


def seated(pairings):
    return {*pairings["player_1"], *pairings["player_2"]} - {"BYE"}


@pytest.mark.parametrize(("player_id", "name"), [("A0001", "Ash"), ("name:dunn", "Dunn"), ("anonymous-1", "Quux Vale")])
def test_a_player_is_dropped_by_any_of_their_names_and_pins(club, player_id, name):
    """Dropping someone twice is no mistake, but dropping an unknown name is."""
    round_2 = Workspace(club).pair("Cup", drop=SPELLINGS[player_id], seed=1)
    assert seated(round_2) == {"Ash", "Birch", "Dunn", "Quux Vale"} - {name}


def test_entrants_and_arrivals_are_known_by_a_pin_in_any_spelling(club, tmp_path):
    (tmp_path / "list.csv").write_text("name,pin\na-0001,\nBirch,A2\nNew,B0001\nOther,B0002")
    paired = Workspace(club).pair("New", players=tmp_path / "list.csv", add="a-0003", drop="b-0002")
    sides = [paired.select(pl.coalesce(f"pin_{side}", f"player_{side}")).to_series() for side in (1, 2)]
    assert sorted([*sides[0], *sides[1]]) == ["A0001", "A0002", "A0003", "B0001"]


def test_a_slip_in_an_earlier_name_or_an_alias_suggests_todays_name_but_no_anonymous_player(club):
    assert 'Did you mean "Ash"?' in its(club, "player", "Cindres").err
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


def test_the_warehouse_alone_knows_aliases_but_no_anonymous_name(club, tmp_path):
    workspace = Workspace(copy_of(club, tmp_path))
    (tmp_path / "data/raw").rename(tmp_path / "away")
    for written in ("Cinders", "a-0001"):
        assert set(workspace.player(written)["player_name"]) == {"Ash"}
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
