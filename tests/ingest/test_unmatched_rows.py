"""A row of starting_ratings.csv or players.csv that nearly matches a player."""

import pytest
from helpers import built, ingested, its, problems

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
    (",Borrja Ruizz", BORJA),  # two typing mistakes
    (",Ruizz Borrja", BORJA),
    ("B7777,Borrja Ruizz", BORJA),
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
    assert not data.held.is_empty()
    assert player not in (*data.games["id_1"], *data.games["id_2"])
    [finding] = data.doubts
    joined = answered(files, finding.doubt.yes).players
    [(name, pin)] = joined.filter(country="ES").select("name", "pin").rows()
    assert joined.height == 4
    if player == CEDAR:
        assert pin == CEDAR
    else:
        assert f"{pin or ''},{name}" == row
    assert answered(files, finding.doubt.no).players.filter(country="ES").is_empty()


def test_nothing_waits_for_a_row_of_the_players_that_changes_no_list():
    games = "date,player_1,country_1,op_1,player_2,op_2\n2025-03-15,Birch,ES,7,Ash,3"
    for row, held in (("Brich,,", 0), ("Brich,ES,", 0), ("Brich,FR,", 1), ("Brich,ES,Owls", 1)):
        data = ingested({"a.csv": games, "players.csv": f"name,country,club\n{row}"})
        assert (len(data.doubts), data.held.height) == (1, held), row


def test_one_spelling_in_both_lists_and_two_seasons_is_one_question():
    files = starting(",Borja Ruis") | {"players.csv": "name,country\nBorja Ruis,ES"}
    files["starting_ratings.csv"] += "\n17,,Borja Ruis,1100"
    [finding] = ingested(files).doubts
    assert finding.doubt.games == ingested(files).held.height == 2
    data = answered(files, finding.doubt.yes)
    [player] = data.players.filter(name="Borja Ruis", country="ES")["id"]
    assert data.starts == {("16", player): 1250, ("17", player): 1100}


def test_rulings_cannot_give_one_starting_rating_to_two_players():
    rulings = {"rulings.csv": "ruling,player,other\nsame,Elm,Birch\nsame,Elm,Dunn"}
    assert [each.code for each in problems(ingested(starting(",Elm") | rulings))] == ["bad_starting_rating"]


def test_zeros_in_a_pin_do_not_matter_beside_the_same_name():
    assert ingested(starting("A01234,Cedar Vale")).starts == {("16", CEDAR): 1250}


def test_the_note_on_unused_ratings_names_the_players_without_one():
    [note] = [each for each in ingested(starting(",Elm", ",Birch")).problems if each.code == "starting_ratings_unused"]
    assert note.message.endswith("no row in this file: Borja Ruiz, Cedar Vale, Dunn.")


def test_ratings_of_a_season_without_results_are_refused_unless_they_are_carried():
    files = starting(",Birch", season=15)
    assert [each.code for each in problems(ingested(files))] == ["starting_ratings_of_past_season"]
    carried = ingested(files | {"seasons/16.toml": "[rating]\ncarry = 0.5"})
    assert not problems(carried) and not problems(carried, "warning")


MET = {"a.csv": "date,player_1,pin_1,op_1,player_2,pin_2,op_2\n2025-03-15,Quux Vale,A1111,7,Birch,A1112,3"}


@pytest.mark.parametrize(
    "mixed_up",
    [
        {"players.csv": "name,pin,anonymous\nQuux Vale,A1112,yes"},
        {"players.csv": "name,pin,anonymous\nQuux Vale Smith,A1112,yes"},
        {"players.csv": "name,pin,country\nquux vale,a-1112,ES"},
        {"players (1).csv": "name,pin,anonymous\nQuux Vale,A1112,yes"},
        {"starting_ratings.csv": "season,name,pin,rating\n16,Quux Vale,A1112,1300"},
    ],
)
def test_a_row_with_one_players_name_and_anothers_pin_is_refused(mixed_up):
    data = ingested(MET | mixed_up)
    assert [(each.file, each.row) for each in problems(data)] == [(*mixed_up, 2)]
    assert not data.can_skip


def test_a_player_may_take_the_name_of_another_who_is_listed_too():
    data = ingested(MET | {"players.csv": "name,pin\nQuux Vale,A1112\nQuux Vale,A1111"})
    assert not problems(data)
    assert data.players["name"].to_list() == ["Quux Vale"] * 2


def test_a_players_ledger_says_that_games_wait(tmp_path):
    built(tmp_path, starting(",Brich"))
    assert 'The results of "birch" have a doubt or an error' in its(tmp_path, "player", "birch").err
    assert "its review" in its(tmp_path, "player", "Dunn").err
