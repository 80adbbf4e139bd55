"""Rulings, cuts and parts of the list, against plain loops."""

import random
from collections import Counter

import naive_rules
import pytest
from helpers import CUP, HEADER, all_tables, as_csv, built, its

POOL = ["Ash", "Birch", "Cedar", "Dunn", "Elm", "Fir", "Gorse", "Hazel", "Ivy"]
RULINGS = "ruling,event,date,round,player,other,value,reason\n"


def players_of(games):
    return sorted({game[f"player_{side}"] for game in games for side in (1, 2)} - {"BYE"})


@pytest.mark.parametrize("seed", range(4))
def test_a_season_with_rulings(seed, tmp_path):
    rng, written, rulings, rated, expected = random.Random(seed), [], [], [], []
    for n in range(10):
        games = naive_rules.random_event(rng, name := f"Open {n}", f"2025-03-{n + 10}", POOL)
        games = [game | {"forfeit": "both"} if game["forfeit"] == 2 else game for game in games]
        written += games
        if n == 3:
            rulings.append({"ruling": "annul", "event": name})
            continue
        if games[-1]["round"] > 1:
            rulings.append({"ruling": "annul", "event": name, "round": 1, "player": games.pop(0)["player_2"]})
        ringer, fined = rng.sample(players_of(games), 2)
        ringers = [ringer] if n % 2 else []
        rulings += [{"ruling": "ringer", "event": name, "player": player} for player in ringers]
        rulings += [{"ruling": "penalty", "event": name, "player": fined, "value": value} for value in (2, 5)]
        lines = naive_rules.standings(games, "16", ringers=ringers, penalties={fined: 7})
        expected += [(name, player, *line) for player, line in lines.items()]
        rated += [game for game in games if not {game["player_1"], game["player_2"]} & set(ringers)]
    rulings += [{"ruling": "ban", "player": "Ash"}, {"ruling": "ban", "player": "Elm", "date": "2026-01-01"}]
    club = built(tmp_path, {"a.csv": as_csv(written), "rulings.csv": as_csv(rulings)})

    found = club.query("SELECT event_name, player_name, place, tp, op, vp, opponents_op FROM standings").rows()
    assert sorted(found) == sorted(expected)
    ratings = naive_rules.ratings(rated, lambda game: 32)
    assert club.table("rating_changes")["change"].sum() == pytest.approx(0, abs=1e-9)
    del ratings["Ash"]
    assert dict(club.rankings().select("player_name", "rating").rows()) == pytest.approx(ratings)
    assert club.rankings()["world_rank"].to_list() == list(range(1, len(ratings) + 1))
    assert club.backtest()["games"][0] <= sum(game["player_2"] != "BYE" and not game["forfeit"] for game in rated)


def test_a_ringers_games_are_in_no_statistic(tmp_path):
    text = "event,date,player_1,faction_1,op_1,player_2,faction_2,op_2,scenario\n"
    text += "Cup,2025-03-15,Ash,Tohaa,7,Elm,Nomads,3,Supplies"
    club = built(tmp_path, {"a.csv": text, "rulings.csv": RULINGS + "ringer,Cup,,,Elm"})
    assert club.factions().select("faction", "games").rows() == [("Tohaa", 0)]
    assert [club.table(name).height for name in ("scenario_stats", "matchups", "rankings")] == [0, 0, 0]
    assert "only fills the field" in its(tmp_path, "player", "Elm").out


@pytest.mark.parametrize(
    "row", ["annul,Cup,,1,Ash,,", "annul,Open,,,,,", "ban,,,,Ash,,", "ringer,Cup,,,Ash,,", "penalty,Cup,,,Ash,,3"]
)
@pytest.mark.parametrize("anonymous", [False, True])
def test_a_ruling_shows_with_its_reason(row, anonymous, tmp_path):
    listed = {"players.csv": f"name,club,anonymous\nAsh,Wolves,{'yes' if anonymous else 'no'}"}
    built(tmp_path, {"a.csv": CUP + "Open,2025-04-15,1,Ash,1,Elm,2"} | listed)
    built(tmp_path, {"rulings.csv": f"{RULINGS}{row},Ash had no dice"})
    lines = ["diff", "player Ash", "player Ash --show ledger", *([] if "Open" in row else ["standings Cup"])]
    said = [its(tmp_path, *line.split()).out for line in lines]
    assert all(f"{'Anonymous 1' if anonymous else 'Ash'} had no dice" in text for text in said)
    assert [secret in str([said, all_tables(tmp_path)]) for secret in ("Ash", "Wolves")] == [not anonymous] * 2


SWISS = "".join(f"Cup,2025-03-15,1,P{n},{n},Q{n},0\n" for n in range(1, 6))
CUT = ["P1,6,P5,5", "P2,6,P4,5", "P4,1,P5,0", "P1,1,P2,0"]


@pytest.mark.parametrize(
    "labels",
    [
        ("Semi-final 1", "Semi-final 2", "3rd place", "FINAL"),
        ("Semifinales", "Semifinales", "Tercer puesto", "Gran final"),
        ("Demi-finale", "Demi-finale", "Petite finale", "Finale"),
        ("Top 4", "Top 4", "Third place", "Top 4"),
    ],
)
@pytest.mark.parametrize("as_headings", [False, True])
def test_a_cut_decides_the_first_places(labels, as_headings, tmp_path):
    line = "{0}\nCup,2025-03-15,,{1}\n" if as_headings else "Cup,2025-03-15,{0},{1}\n"
    text = HEADER + SWISS + "".join(line.format(*each) for each in zip(labels, CUT, strict=True))
    club = built(tmp_path, {"a.csv": text})
    assert club.standings()["player_name"].to_list()[:5] == ["P1", "P2", "P4", "P5", "P3"]
    assert Counter(club.table("games")["round"]) == {1: 5, 2: 2, 3: 2}
    assert "cut" in club.audit()["rule"]
    assert club.table("problems").is_empty()


def test_a_final_with_an_alias_is_still_a_final(tmp_path):
    files = {
        "a.csv": HEADER + SWISS + "Cup,2025-03-15,Final,Q1,1,P5,0",
        "aliases.csv": "kind,alias,name\nround,Final,5",
    }
    club = built(tmp_path, files)
    assert (club.standings()["player_name"][0], club.table("games")["round"].max()) == ("Q1", 5)


def test_areas_and_clubs(tmp_path):
    listed = "name,country,Comunidad,Club\nAsh,ES,Barcelona,Wolves\nBirch,,es-ct,WOLVES\n"
    listed += "Cedar,US,tx,Wolves\nDunn,ES,Euskadi,"
    club = built(tmp_path, {"a.csv": CUP, "players.csv": listed})
    assert club.rankings(area="Catalonia").select("player_name", "area", "area_rank").rows() == [
        ("Ash", "ES-CT", 1),
        ("Birch", "ES-CT", 2),
    ]
    assert club.rankings(club="wolves").select("player_name", "club_rank").rows() == [
        ("Cedar", 1),
        ("Ash", 2),
        ("Birch", 3),
    ]
    assert "Texas rankings" in its(tmp_path, "rankings", "--area", "US-TX").out


def test_a_winner_is_provisional_or_has_enough_games(tmp_path):
    files = {"a.csv": CUP + "Open,2025-04-15,1,Elm,9,Cedar,0"}
    winner = ("player_name", "provisional")
    assert built(tmp_path, files).honours().select(winner).row(0) == ("Elm", True)
    assert built(tmp_path, {"seasons/16.toml": "honours.min_games = 2"}).honours().select(winner).row(0) == (
        "Cedar",
        False,
    )


def test_a_bye_is_scaled_over_the_rounds_before_a_cut(tmp_path):
    lines = ["1,Ash,,BYE,", "1,Birch,6,Cedar,2", "2,Ash,7,Birch,3", "2,Cedar,,BYE,", "Final,Ash,5,Birch,1"]
    club = built(tmp_path, {"a.csv": HEADER + "".join(f"Cup,2025-03-15,{line}\n" for line in lines)})
    assert club.standings().select("player_name", "op").rows() == [("Ash", 2 * 7 + 5), ("Birch", 10), ("Cedar", 2 * 2)]
