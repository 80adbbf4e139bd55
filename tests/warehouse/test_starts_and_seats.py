"""Starting ratings, carry-over and qualifiers."""

import random

import naive_rules
import pytest
from helpers import CUP, all_tables, as_csv, built, its, put

from its_analytics import InputError

POOL = [f"P{n}" for n in range(14)]
YEARS = {"16": 2025, "17": 2026}


def plain_loop(games, ratings):
    for game in sorted(games, key=lambda game: (game["date"], int(game["round"]))):
        if game["player_2"] != "BYE":
            one, two = game["player_1"], game["player_2"]
            score = (game["op_1"] > game["op_2"]) + (game["op_1"] == game["op_2"]) / 2
            change = 32 * (score - 1 / (1 + 10 ** ((ratings[two] - ratings[one]) / 400)))
            ratings = ratings | {one: ratings[one] + change, two: ratings[two] - change}
    return ratings


def test_the_diff_says_that_starting_ratings_changed(tmp_path):
    listed = "season,name,rating\n16,Ash,1100\n16,Birch,900\n16,Elm,950\n"
    club = built(tmp_path, {"a.csv": CUP, "starting_ratings.csv": listed})
    built(tmp_path, {"b.csv": "event,date,player_1,op_1,player_2,op_2\nLate,2025-06-01,Elm,5,Ash,3"})
    assert "starting_ratings" not in club.diff()["change"]  # Elm is new, but their starting rating is not
    built(tmp_path, {"starting_ratings.csv": listed.replace("1100", "1200").replace("Birch", "Cedar")})
    told = "In season 16, the starting rating has changed for 3 players."
    assert its(tmp_path, "diff").out.splitlines()[0] == told
    assert told in its(tmp_path, "diff", "--player", "Ash").out


@pytest.mark.parametrize("seed", range(2))
def test_listed_and_carried_ratings_equal_a_plain_loop(tmp_path, seed):
    rng = random.Random(seed)
    games = {
        season: [
            game
            for month in (3, 4)
            for game in naive_rules.random_event(rng, f"E{month}", f"{year}-0{month}-05", POOL, forfeits=False)
        ]
        for season, year in YEARS.items()
    }
    listed = {season: {name: rng.randrange(800, 1300) + 0.5 for name in rng.sample(POOL, 5)} for season in YEARS}
    rows = [
        {"season": key, "name": name, "rating": value} for key, own in listed.items() for name, value in own.items()
    ]
    files = {"a.csv": as_csv(games["16"] + games["17"]), "starting_ratings.csv": as_csv(rows)}
    club = built(tmp_path, files | {"seasons/17.toml": "[rating]\ncarry = 0.25"})
    final = plain_loop(games["16"], dict.fromkeys(POOL, 1000) | listed["16"])

    def assert_ratings(frame, carry, played):
        start = {name: 1000 + carry * (rating - 1000) for name, rating in final.items()} | listed["17"]
        found, due = dict(frame["player_name", "rating"].rows()), plain_loop(played, start)
        assert found == pytest.approx({name: due[name] for name in found}) != {}

    assert_ratings(club.rankings(), 0.25, games["17"])
    assert_ratings(club.rankings(as_of="2026-03-31"), 0.25, [game for game in games["17"] if game["event"] == "E3"])
    (other := tmp_path / "whole.toml").write_text("[rating]\ncarry = 1")
    assert_ratings(club.rankings(what_if=other), 1, games["17"])
    club.close(season="16")
    assert not [each for each in club.build(report=False).problems if each.code == "closed_season"]
    assert_ratings(club.rankings(), 0.25, games["17"])


def test_the_ledger_opens_with_the_starting_rating_also_of_an_anonymous_player(tmp_path):
    files = {"starting_ratings.csv": "Season;Name;Elo\n16;ash;1250,5", "players.csv": "name,anonymous\nAsh,yes"}
    club = built(tmp_path, {"cup.csv": CUP} | files)
    first, second, _ = club.player("Ash").to_dicts()
    assert (first["event_name"], first["change"], second["rating_before"]) == (
        "Listed in starting_ratings.csv",
        250.5,
        1250.5,
    )
    assert "(starting rating)" in its(tmp_path, "player", "Ash").out
    assert "name:ash" not in str(all_tables(tmp_path))


LADDER = "event,date,round,player_1,country_1,op_1,player_2,country_2,op_2\n" + "\n".join(
    f"Cup,2025-03-15,1,{one},{country},{op},{two},FR,0"
    for one, country, op, two in (("A", "ES", 10, "W"), ("B", "US", 9, "X"), ("C", "ES", 8, "Y"), ("D", "US", 8, "Z"))
)


def seats(folder, rules, **files):
    text = "".join(f"[[qualification]]\n{rule.replace(';', chr(10))}\n" for rule in rules)
    return built(folder, {"cup.csv": LADDER, "seasons/16.toml": text} | files).qualifiers()


def test_a_tie_for_the_last_seat_is_shown_and_a_banned_player_passes_theirs_down(tmp_path):
    found = seats(
        tmp_path, ['event = "cup";places = 2', 'event = "Final";places = 1'], **{"rulings.csv": "ruling,player\nban,A"}
    )
    assert found["seat", "player_name", "is_tied", "is_final"].rows() == [
        (1, "B", False, True),
        (2, "C", True, False),
        (2, "D", True, False),
        (3, None, False, False),
    ]
    assert found["reason"][0] == "Place 2 in the event Cup. A better placed player was passed over for this seat."


def test_seats_for_each_region_and_from_a_table(tmp_path):
    put(tmp_path, {"cup.csv": LADDER})
    (tmp_path / "data/sql").mkdir()
    (tmp_path / "data/sql/backwards.sql").write_text(
        "SELECT player_id, rank() OVER (ORDER BY player_name DESC) AS rank FROM players"
    )
    found = seats(tmp_path, ['table = "backwards";places = 1', 'event = "Cup";places = 1;per = "country"'])
    assert found["player_name", "part", "next_in_line"].rows() == [
        ("Z", None, "Y"),
        ("A", "ES", "C"),
        ("W", "FR", "X"),
        ("B", "US", "D"),
    ]


@pytest.mark.parametrize("rule", ['ranking = "Spian";places = 1', "places = 1"])
def test_seats_that_cannot_be_understood_are_refused(tmp_path, rule):
    with pytest.raises(InputError) as refusal:
        seats(tmp_path, [rule])
    assert "qualification" in f"{refusal.value} {refusal.value.problems}"


def test_two_level_players_share_two_seats_of_equal_rules(tmp_path):
    found = seats(tmp_path, ['event = "Cup";places = 3', 'event = "Cup";places = 1'])
    assert found["seat", "player_name", "is_tied"].rows()[2:] == [(3, "C", False), (4, "D", False)]
