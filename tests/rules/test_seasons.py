"""Season files, and the K that they give."""

import pytest
from helpers import CUP, built, error, games, ingested, its, problems

from its_analytics import InputError

CLUB = 'extends = "18"\nstart = 2025-01-01\nend = 2025-12-31\n'


def refusal(files):
    with pytest.raises(InputError) as raised:
        ingested({f"seasons/{name}.toml": text for name, text in files.items()})
    return str(raised.value)


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ({"club": CLUB + "[rating]\nscael = 1"}, ["seasons/club.toml", "rating.scael", '"scale"']),
        ({"club": CLUB + 'max_op = "ten"'}, ["seasons/club.toml", "max_op"]),
        ({"16": '[rating]\nupdate = "weekly"'}, ["seasons/16.toml", "rating.update"]),
        ({"16": "[rating]\nk.tournament.mid = -1"}, ["rating.k.tournament.mid"]),
        ({"16": '[audit]\nunrated = ["nonsense"]'}, ["audit.unrated"]),
        ({"a": CLUB.replace("18", "b"), "b": CLUB.replace("18", "a")}, ["circle", "extends", "seasons/a.toml"]),
        ({"club": 'extends = "18"'}, ["`start`"]),
        ({"club": CLUB.replace("18", "12")}, ['"12"']),
        ({"club": "start = "}, ["seasons/club.toml", "TOML"]),
    ],
)
def test_a_bad_season_file_names_file_and_key(files, names):
    message = refusal(files)
    assert [name for name in names if name not in message] == []


def test_an_own_season_goes_first_and_merges_by_key(tmp_path):
    rules = CLUB + (
        'other_region = "Away"\n[regions]\nIberia = ["PT"]\n[tournament_points]\n'
        "bonuses = []\n[rating]\nstart = 1500\nk.tournament.mid = 20"
    )
    files = {"seasons/club.toml": rules.encode("utf-16"), "a.csv": CUP, "players.csv": "name,country\nDunn,Portugal"}
    assert [problem.code for problem in problems(ingested(files), "note")] == ["own_season"]
    workspace = built(tmp_path, files)
    found = workspace.query(
        "SELECT season, rating, region, tp FROM rankings JOIN standings USING (season, "
        "player_id) WHERE player_id IN ('name:birch', 'name:dunn') ORDER BY tp"
    )
    assert found.rows() == [("club", 1490, "Away", 0), ("club", 1500, "Iberia", 2)]
    assert "club and other" in error(files | {"seasons/other.toml": CLUB})


@pytest.mark.parametrize(
    ("date", "kind", "points", "extras", "k", "expected"),
    [
        ("2016-05-01", "mini", 200, "", "", [13.6] * 4),
        ("2016-05-01", "One Shot", 400, "", "", [4.6] * 4),
        ("2020-05-01", "league", 400, "", "", [16] * 4),
        ("2024-05-01", "league", 350, "", "", [36.8] * 4),
        ("2025-05-01", "one_shot", 150, "", "", [4] * 4),
        ("2026-05-01", "", 250, "", "", [32] * 4),
        ("2026-05-01", "", 249, "", "", [27.2] * 4),
        ("2026-10-01", "", "", "Tournoi en Escalade", "", [27.2, 32, 36.8, 36.8]),
        ("2026-10-01", "", "", "Escalation Tournament|Spec Ops", 48, [48] * 4),
    ],
)
def test_k(date, kind, points, extras, k, expected):
    text = "round,player_1,op_1,player_2,op_2\n" + "".join(f"{n},Ash,7,Birch,3\n" for n in range(1, 5))
    listed = f"event,date,kind,points,extras,k\nCup,{date},{kind},{points},{extras},{k}"
    assert games({"Cup.csv": text, "events.csv": listed}, "k") == [(each,) for each in expected]


def test_a_kind_without_k_asks_for_one():
    assert "`k`" in error({"a.csv": CUP.replace("2025", "2026"), "events.csv": "event,kind\nCup,one shot"})


LEVEL = (
    "date,round,player_1,op_1,vp_1,player_2,op_2,vp_2\n"
    "{year}-03-15,1,Ash,4,10,Birch,0,300\n{year}-03-15,1,Cedar,3,200,Dunn,0,20\n"
)
TOTALS = "date,rounds,player,tp,op,vp\n{year}-04-15,1,Ash,4,4,10\n{year}-04-15,1,Cedar,4,3,200\n"
# A season for each year, with its order and the places of Ash, Birch, Cedar and Dunn.
ORDERS = {
    2001: ('["tp", "op", "vp", "opponents_op"]', [1, 3, 2, 4]),
    2002: ('["tp", "vp"]', [2, 3, 1, 4]),
    2003: ('["vp"]', [4, 1, 2, 3]),
    2004: ('["tp"]', [1, 3, 1, 3]),
    2005: ('["tp", "opponents_op"]', [1, 3, 1, 4]),
}


@pytest.fixture(scope="module")
def five_orders(tmp_path_factory):
    files = {}
    for year, (order, _) in ORDERS.items():
        files[f"Cup{year}.csv"] = LEVEL.format(year=year)
        files[f"Table{year}.csv"] = TOTALS.format(year=year)
        dates = f"start = {year}-01-01\nend = {year}-12-31"
        files[f"seasons/y{year}.toml"] = f'extends = "16"\n{dates}\nstandings.order = {order}'
    return built(tmp_path_factory.mktemp("orders"), files)


@pytest.mark.parametrize("year", ORDERS)
def test_tie_breaks_follow_the_season_file(five_orders, year):
    _, places = ORDERS[year]
    assert five_orders.standings(f"Cup{year}").sort("player_name")["place"].to_list() == places
    ash, cedar = five_orders.standings(f"Table{year}").sort("player_name")["place"]
    assert (ash < cedar, ash > cedar) == (places[0] < places[2], places[0] > places[2])
    first = five_orders.pair(f"Cup{year}", seed=1).row(0, named=True)
    paired = [places["ABCD".index(first[f"player_{side}"][0])] for side in (1, 2)]
    assert paired == sorted(places)[:2]


def test_the_site_names_the_order(tmp_path):
    built(tmp_path, {"Cup.csv": LEVEL.format(year=2025), "seasons/16.toml": 'standings.order = ["vp", "tp"]'}).report()
    page = next(tmp_path.glob("reports/*/en/methods-0.js")).read_text()
    for text in (page, its(tmp_path, "standings").out):
        assert "Places go by Victory Points (VP), then Tournament Points (TP)." in text
