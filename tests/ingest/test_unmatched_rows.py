"""A row of starting_ratings.csv or players.csv that nearly matches a player."""

import pytest
from helpers import ingested, problems

from its_analytics.workspace.review_files import with_rulings

GAMES = """event,date,round,player_1,pin_1,op_1,player_2,pin_2,op_2
Cup,2025-03-15,1,Borja Ruiz,,7,Birch,,3
Cup,2025-03-15,1,Cedar Vale,A1234,5,Dunn,,4
Open,2026-03-14,1,Borja Ruiz,,7,Cedar Vale,A1234,3
"""
BORJA, CEDAR = "name:borja ruiz", "A1234"
# A row's PIN and name, and the player whom it may mean.
SLIPS = [
    *((f",{name}", BORJA) for name in ("Zorja Ruiz", "Ruiz Borja", "Borja Ruis", "B. Ruiz", "Borja", "BorjaRuiz")),
    (",Brich", "name:birch"),
    (",Cedar Vael", CEDAR),
    ("B7777,Borja Ruis", BORJA),
    ("A1243,Cedar Vael", CEDAR),
    ("Z9876,Cedar Vale", CEDAR),
]


def starting(*rows, season=16):
    lines = [f"{season},{row},1250" for row in rows]
    return {"a.csv": GAMES, "starting_ratings.csv": "\n".join(["season,pin,name,rating", *lines])}


def answered(files, ruling):
    data = ingested(files | {"rulings.csv": with_rulings(None, [ruling])})
    assert not problems(data) and not problems(data, "warning")
    assert data.held.is_empty()
    return data


@pytest.mark.parametrize(("row", "player"), SLIPS)
def test_the_players_games_of_that_season_wait_for_a_doubtful_starting_rating(row, player):
    data = ingested(starting(row))
    [(season, one, two)] = data.held.select("season", "id_1", "id_2").rows()
    assert season == "16" and player in (one, two)
    assert data.games.height == 2
    [finding] = data.doubts
    assert answered(starting(row), finding.doubt.yes).starts == {("16", player): 1250}
    assert answered(starting(row), finding.doubt.no).starts == {}


def test_a_ruling_may_name_the_two_spellings_in_either_order():
    for ruling in ("same,Borja Ruis,Borja Ruiz", "same,Borja Ruiz,borja ruis"):
        data = ingested(starting(",Borja Ruis") | {"rulings.csv": f"ruling,player,other\n{ruling}"})
        assert data.starts == {("16", BORJA): 1250}
        assert not problems(data, "warning")


@pytest.mark.parametrize(
    "files",
    [
        starting(",Borja Ruis", ",Borja Ruiz"),  # the player has a row of their own
        starting("Z9876,Cedar Vael"),  # both the PIN and the name differ
        starting(",Brich", season=17),  # Birch did not play in that season
        starting(",Elm"),
    ],
)
def test_nothing_waits_for_a_row_that_is_somebody_elses(files):
    data = ingested(files)
    assert data.held.is_empty() and not data.doubts
    assert "starting_ratings_unused" in data.findings.codes()


def test_the_last_row_of_a_long_list_is_compared_too():
    assert ingested(starting(*(f",Player {n}" for n in range(2000)), ",Borja Ruis")).held.height == 1


def test_a_doubtful_starting_rating_does_not_name_an_anonymous_player():
    data = ingested(starting(",Borja Ruis") | {"players.csv": "name,anonymous\nBorja Ruiz,yes"})
    assert data.held.height == 1
    assert "borja" not in str([data.problems, data.held.rows(), [*map(data.question, data.reasons)]]).lower()


@pytest.mark.parametrize(("row", "player"), SLIPS)
def test_the_review_asks_about_a_row_of_the_players(row, player):
    files = {"a.csv": GAMES, "players.csv": f"pin,name,country\n{row},ES"}
    data = ingested(files)
    assert data.held.is_empty()
    [finding] = data.doubts
    pin = row.partition(",")[0]
    id_after = pin if pin and player.startswith("name:") else player  # a PIN is the better id
    assert answered(files, finding.doubt.yes).players.filter(country="ES")["id"].to_list() == [id_after]
    assert answered(files, finding.doubt.no).players.filter(country="ES").is_empty()
