"""The simulator makes lawful, plausible events, and plants what it says it does."""

import datetime as dt
import io
from collections import Counter, defaultdict

import numpy as np
import polars as pl
import pytest

from its_analytics.errors import InputError
from its_analytics.rules.load import load_rules
from its_analytics.rules.reference import listed_scenarios, reference
from its_analytics.simulate.circuit import simulate
from its_analytics.simulate.truth import Plant

SEASONS = load_rules().seasons
SIDE = ("player", "pin", "faction", "op", "vp")


def sides(results):
    """One row for each player in each round."""
    shared = pl.exclude([f"{name}_{side}" for name in SIDE for side in (1, 2)])
    return pl.concat(
        results.select(
            shared,
            **{name: f"{name}_{own}" for name in SIDE},
            against=f"op_{other}",
            bye=pl.col("player_2") == "BYE",
        )
        for own, other in ((1, 2), (2, 1))
    ).filter(pl.col("player") != "BYE")


def score(rows):
    return ((rows["op"] - rows["against"]).sign().mean() + 1) / 2


@pytest.fixture(scope="module")
def every_season():
    return simulate(list(SEASONS.values()), 9000, seed=3)


@pytest.fixture(scope="module")
def real_sized():
    return simulate([SEASONS["17"]], 40_000)


def test_the_layout_is_canonical(every_season):
    both = [f"{name}_{side}" for side in (1, 2) for name in SIDE]
    event = ["event", "date", "season", "points", "country", "round", "scenario"]
    assert every_season.results.columns == [*event, *both, "first_turn"]
    byes = every_season.results.filter(player_2="BYE")
    assert len(byes) and byes.select("pin_2", "op_1", "op_2", "first_turn").count().row(0) == (0, 0, 0, 0)


def test_every_event_is_official(every_season):
    entries = sides(every_season.results)
    assert set(entries["season"]) == set(SEASONS)
    assert entries.group_by("pin", "date").agg(pl.col("event").n_unique())["event"].max() == 1
    for (season_id, _), rows in entries.group_by("season", "event"):
        season, (date,), players = SEASONS[season_id], set(rows["date"]), rows["pin"].n_unique()
        assert season.start <= date <= season.end and date.weekday() >= 5
        rounds = 3 if players <= 8 else 4 if players <= 16 else 5
        assert players >= 4
        assert len(rows) == rows.n_unique(["pin", "round"]) == players * rounds
        assert rows.n_unique(["pin", "faction"]) == players
        assert max(Counter(rows.filter("bye")["pin"]).values(), default=0) <= 1
        assert rows["vp"].is_between(0, rows["points"]).all() and rows["op"].is_between(0, 10).all()

        assert rows.n_unique(["round", "scenario"]) == rows["scenario"].n_unique() == rounds
        listed = {row["scenario"]: row for row in listed_scenarios(season) if row["pack"] in ("its", "")}
        assert set(rows["scenario"]) <= set(listed) - {"Resilience Operations"}
        if season_id == "2016":
            assert set.intersection(*(set(listed[s]["operation_types"].split("|")) for s in rows["scenario"]))
        armies = {row["name"] for row in reference("factions") if season.edition(date) in row["editions"]}
        assert set(rows["faction"]) <= armies - {"Non-Aligned Armies"}


@pytest.mark.parametrize("season_id", ["11", "17"])
def test_pairings_follow_the_standings(every_season, season_id):
    points = SEASONS[season_id].tournament_points
    for _, event in every_season.results.filter(season=season_id).group_by("event"):
        totals, rested = defaultdict(lambda: np.zeros(3, int)), set()
        for _, games in event.group_by("round", maintain_order=True):
            rows = sides(games)
            before = {pin: tuple(totals[pin]) for pin in rows["pin"]}
            pairs = games.drop_nulls("pin_2").select("pin_1", "pin_2").rows()
            order = [place for pair in pairs for place in sorted(map(before.get, pair), reverse=True)]
            assert order == sorted(order, reverse=True)
            for pin, op, against, vp, bye in rows.select("pin", "op", "against", "vp", "bye").rows():
                if bye:
                    assert before[pin] == min(place for other, place in before.items() if other not in rested)
                    rested.add(pin)
                totals[pin] += (points.bye, 0, 0) if bye else (points.earned(*np.array([op, against])), op, vp)


def test_a_real_sized_season_is_plausible(real_sized):
    games = real_sized.results.drop_nulls("pin_2")
    assert len(games) == pytest.approx(40_000, rel=0.01)
    assert games["event"].n_unique() == pytest.approx(1400, rel=0.1)
    assert (games["op_1"] == games["op_2"]).mean() == pytest.approx(0.08, abs=0.01)
    assert (games["op_1"] > games["op_2"]).mean() == pytest.approx(0.46, abs=0.01)
    assert (games["op_1"] + games["op_2"]).n_unique() > 10

    players = real_sized.players
    assert len(players) == players["pin"].n_unique() == players["name"].n_unique() == 8000
    assert {"ES", "US"} <= set(players["country"])
    entries = sides(games).join(players, on="pin")
    assert (entries["player"] == entries["name"]).all()
    assert 0.8 < (entries["country"] == entries["country_right"]).mean() < 1
    assert 0.2 < (entries.group_by("pin").agg(pl.col("faction").n_unique())["faction"] > 1).mean() < 0.6


def test_skill_wins_games_in_every_season(every_season):
    strong = every_season.players.filter(every_season.truth.skill > 0.5)
    for _, rows in sides(every_season.results).join(strong, on="pin").group_by("season"):
        assert score(rows) > 0.58


@pytest.mark.parametrize("link", ["logistic", "cauchy"])
def test_the_truth_gives_the_expected_scores(link):
    plant = Plant(factions=4, scenarios=5, first_turn_edge=0.1, faction_scenario_edge=0.15, link=link)
    circuit = simulate([SEASONS["18"]], 40_000, faction_spread=0.1, plant=plant)
    truth, games = circuit.truth, circuit.results.drop_nulls("pin_2")
    assert truth.win_rate(truth.first_turn) == pytest.approx([0.6, 0.5, 0.5, 0.5, 0.5], abs=1e-4)
    assert truth.win_rate(truth.faction_scenario[1, 1]) == pytest.approx(0.65, abs=1e-4)

    def index(column, names):
        return games[column].cast(pl.Enum(names)).to_physical().to_numpy()

    scenario = index("scenario", truth.scenarios)
    lead = (3 - 2 * games["first_turn"].to_numpy()) * truth.first_turn[scenario]
    for side, sign in ((1, 1), (2, -1)):
        player, faction = (
            index(f"pin_{side}", circuit.players["pin"]),
            index(f"faction_{side}", truth.factions),
        )
        lead += sign * (truth.skill[player] + truth.strength[faction] + truth.faction_scenario[faction, scenario])
    scored = ((games["op_1"] - games["op_2"]).sign().to_numpy() + 1) / 2
    for fifth in np.array_split(np.argsort(lead), 5):
        assert scored[fifth].mean() == pytest.approx(truth.win_rate(lead[fifth]).mean(), abs=0.02)


def test_the_demo_is_small_and_the_seed_fixes_it():
    def demo(seed):
        return simulate([SEASONS["17"], SEASONS["16"]], 3000, players=250, seed=seed, faction_spread=0.04).results

    written = io.BytesIO()
    demo(1).write_csv(written)
    assert written.tell() < 500_000
    assert demo(1).equals(demo(1)) and not demo(1).equals(demo(2))


@pytest.mark.parametrize(("games", "players"), [(1, None), (30, None), (600, 4), (3000, 20)])
def test_few_players_still_make_whole_events(games, players):
    entries = sides(simulate([SEASONS["17"]], games, players=players).results)
    assert not entries.select("pin", "date", "round").is_duplicated().any()
    assert len(entries) >= 1.5 * games


def test_a_season_without_a_weekend_is_played_on_its_own_days():
    tuesday = dt.date(2027, 1, 5)
    season = load_rules({"day": ("day.toml", {"extends": "18", "start": tuesday, "end": tuesday})}).seasons["day"]
    assert set(simulate([season], 100, players=200).results["date"]) == {tuesday}


@pytest.mark.parametrize(
    "wrong",
    [
        {"games": 0},
        {"players": 3},
        {"players": 0},
        {"games": 40_000, "players": 10},
        {"seed": -1},
        {"faction_spread": -0.1},
        {"first_turn_spread": float("nan")},
        {"plant": Plant(scenarios=2)},
    ],
)
def test_what_cannot_be_simulated_is_refused(wrong):
    with pytest.raises(InputError):
        simulate([SEASONS["17"]], **{"games": 100} | wrong)
