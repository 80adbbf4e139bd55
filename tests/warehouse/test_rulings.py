"""Rulings, cuts and parts of the list, against plain loops."""

import datetime as dt
import itertools
import random
import re

import naive_rules
import pytest
from helpers import CUP, HEADER, all_tables, as_csv, built, ingested, its
from rated import rated

POOL = ["Ash", "Birch", "Cedar", "Dunn", "Elm", "Fir", "Gorse", "Hazel", "Ivy"]
RULINGS = "ruling,event,date,round,player,other,value,reason\n"


def players_of(games):
    return sorted({game[f"player_{side}"] for game in games for side in (1, 2)} - {"BYE"})


def test_a_season_with_rulings(tmp_path):
    rng, written, rulings, rated_games, expected = random.Random(0), [], [], [], []
    for n in range(40):
        name, date = f"Open {n}", dt.date(2025, 3, 10) + dt.timedelta(days=n)
        games = naive_rules.random_event(rng, name, str(date), POOL)
        games = [game | {"forfeit": "both"} if game["forfeit"] == 2 else game for game in games]
        written += games
        if n % 10 == 3:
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
        rated_games += [game for game in games if not {game["player_1"], game["player_2"]} & set(ringers)]
    rulings += [{"ruling": "ban", "player": "Ash"}, {"ruling": "ban", "player": "Elm", "date": "2026-01-01"}]
    club = built(tmp_path, {"a.csv": as_csv(written), "rulings.csv": as_csv(rulings)})

    found = club.query("SELECT event_name, player_name, place, tp, op, vp, opponents_op FROM standings").rows()
    assert sorted(found) == sorted(expected)
    ratings = naive_rules.ratings(rated_games, lambda game: 32)
    assert club.table("rating_changes")["change"].sum() == pytest.approx(0, abs=1e-9)
    del ratings["Ash"]
    assert dict(club.rankings().select("player_name", "rating").rows()) == pytest.approx(ratings)
    assert club.rankings()["world_rank"].to_list() == list(range(1, len(ratings) + 1))
    assert club.backtest()["games"][0] <= sum(game["player_2"] != "BYE" and not game["forfeit"] for game in rated_games)


def test_a_ringers_games_are_in_no_statistic(tmp_path):
    text = "event,date,player_1,faction_1,op_1,player_2,faction_2,op_2,scenario\n"
    text += "Cup,2025-03-15,Ash,Tohaa,7,Elm,Nomads,3,Supplies"
    club = built(tmp_path, {"a.csv": text, "rulings.csv": RULINGS + "ringer,Cup,,,Elm"})
    assert club.factions().select("faction", "games").rows() == [("Tohaa", 0)]
    assert [club.table(name).height for name in ("scenario_stats", "matchups", "rankings")] == [0, 0, 0]
    assert "is a ringer in" in its(tmp_path, "player", "Elm").out


@pytest.mark.parametrize("anonymous", [False, True])
def test_a_ruling_shows_with_its_reason(anonymous, tmp_path):
    events = ["Cup", "Open", "Clash", "Melee"]
    games = [f"{event},2025-0{month}-15,1,Ash,{month},Elm,2\n" for month, event in enumerate(events[1:], 4)]
    listed = f"name,club,anonymous\nAsh,Wolves,{'yes' if anonymous else 'no'}"
    built(tmp_path, {"a.csv": CUP + "".join(games), "players.csv": listed})
    # Each ruling, and the event whose standings must show it.
    rulings = {
        "annul,Cup,,1,Ash,,": "Cup",
        "annul,Open,,,,,": None,
        "ban,,,,Ash,,": "Cup",
        "ringer,Clash,,,Ash,,": "Clash",
        "penalty,Melee,,,Ash,,3": "Melee",
    }
    built(tmp_path, {"rulings.csv": RULINGS + "\n".join(f"{row},Ash broke rule {n}" for n, row in enumerate(rulings))})

    everywhere = [its(tmp_path, *line.split()).out for line in ("diff", "player Ash", "player Ash --show ledger")]
    standings = {event: its(tmp_path, "standings", event).out for event in ("Cup", "Clash", "Melee")}
    for n, event in enumerate(rulings.values()):
        reason = f"{'Anonymous 1' if anonymous else 'Ash'} broke rule {n}"
        assert all(reason in text for text in everywhere)
        assert event is None or reason in standings[event]
    published = str([everywhere, standings, all_tables(tmp_path)])
    assert [secret in published for secret in ("Ash", "Wolves")] == [not anonymous] * 2


SWISS = "".join(f"Cup,2025-03-15,1,P{n},{n},Q{n},0\n" for n in range(1, 6))
CUT = ["P1,6,P5,5", "P2,6,P4,5", "P4,1,P5,0", "P1,1,P2,0"]


STAGES = [
    ("Semi-final 1", "Semi-final 2", "3rd place", "FINAL"),
    ("Semifinales", "Semifinales", "Tercer puesto", "Gran final"),
    ("Demi-finale", "Demi-finale", "Petite finale", "Finale"),
    ("Top 4", "Top 4", "Third place", "Top 4"),
]


def test_a_cut_decides_the_first_places():
    in_a_column, as_a_heading = "Cup,2025-03-15,{0},{1}\n", "{0}\nCup,2025-03-15,,{1}\n"
    files = {}
    for n, (stages, line) in enumerate(itertools.product(STAGES, [in_a_column, as_a_heading]), start=60):
        text = SWISS + "".join(line.format(stage, game) for stage, game in zip(stages, CUT, strict=True))
        files[f"{n}.csv"] = HEADER + re.sub(r"Cup|[PQ]\d", rf"\g<0> {n}", text)  # an event and players of its own
    data = ingested(files)
    assert not data.problems
    db = rated(data)
    for n in range(60, 60 + len(files)):
        own = f"event_id = (SELECT event_id FROM events WHERE event_name = 'Cup {n}')"
        first = db.sql(f"SELECT player_name FROM standings WHERE {own} ORDER BY place LIMIT 5").fetchall()
        assert first == [(f"{player} {n}",) for player in ("P1", "P2", "P4", "P5", "P3")]
        assert dict(db.sql(f"SELECT round, count(*) FROM games WHERE {own} GROUP BY 1").fetchall()) == {
            1: 5,
            2: 2,
            3: 2,
        }
        assert db.sql(f"FROM audit WHERE {own} AND rule = 'cut'").fetchall()


def test_a_final_with_an_alias_is_still_a_final():
    files = {
        "a.csv": HEADER + SWISS + "Cup,2025-03-15,Final,Q1,1,P5,0",
        "aliases.csv": "kind,alias,name\nround,Final,5",
    }
    db = rated(ingested(files))
    assert db.sql("SELECT player_name FROM standings WHERE place = 1").fetchall() == [("Q1",)]
    assert db.sql("SELECT max(round) FROM games").fetchall() == [(5,)]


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


def test_a_bye_is_scaled_over_the_rounds_before_a_cut():
    lines = ["1,Ash,,BYE,", "1,Birch,6,Cedar,2", "2,Ash,7,Birch,3", "2,Cedar,,BYE,", "Final,Ash,5,Birch,1"]
    db = rated(ingested({"a.csv": HEADER + "".join(f"Cup,2025-03-15,{line}\n" for line in lines)}))
    found = db.sql("SELECT player_name, op FROM standings ORDER BY place").fetchall()
    assert found == [("Ash", 2 * 7 + 5), ("Birch", 10), ("Cedar", 2 * 2)]
