"""Selections of games, comparisons between them, and frames that a caller brings."""

import datetime as dt
import math
import random
from collections import Counter, defaultdict

import pandas as pd
import polars as pl
import pytest
from helpers import CUP, as_csv, built, its
from polars.testing import assert_frame_equal

from its_analytics import InputError, Workspace, rate
from its_analytics.folders import Folders
from its_analytics.queries import statistics
from its_analytics.queries.selection import Selection
from its_analytics.warehouse.reader import Reader


@pytest.fixture(scope="module")
def circuit(demo):
    return Workspace(demo)


@pytest.fixture(scope="module")
def sides(circuit):
    return circuit.query(
        """
        SELECT r.*, e.country AS held_in, points, edition, lowest, highest
        FROM results r JOIN events e USING (event_id)
        JOIN (SELECT game_id, min(rating_before) AS lowest, max(rating_before) AS highest
            FROM rating_changes GROUP BY 1) USING (game_id)
        WHERE faction <> opponent_faction
        """
    ).to_dicts()


@pytest.mark.parametrize(
    ("choice", "keeps"),
    [
        ({"country": "España"}, lambda row: row["season"] == "17" and row["held_in"] == "ES"),
        ({"points": 300, "season": "all"}, lambda row: row["points"] == 300),
        ({"edition": "n4"}, lambda row: row["edition"] == "N4"),
        ({"edition": "N5", "season": 16}, lambda row: row["season"] == "16" and row["date"] >= dt.date(2024, 12, 17)),
        (
            {"min_rating": 1010, "max_rating": 1100},
            lambda row: row["season"] == "17" and 1010 <= row["lowest"] <= row["highest"] <= 1100,
        ),
        ({"since": "2025-07-01", "until": "2025-08-31"}, lambda row: "2025-07" <= str(row["date"]) < "2025-09"),
        ({"since": "2025-07-01"}, lambda row: str(row["date"]) >= "2025-07"),
        ({"until": "2026-01-31"}, lambda row: row["season"] == "17" and str(row["date"]) < "2026-02"),
        ({"season": ["16", "17"]}, lambda row: True),
    ],
)
def test_a_selection_counts_its_games(demo, sides, choice, keeps):
    filters = {name: value for name, value in choice.items() if name != "season"}
    with Reader(Folders(demo)) as reader:
        chosen = Selection(reader, choice.get("season"), filters)
        counted = chosen.reader("faction_stats").rows("SELECT faction, games FROM faction_stats WHERE games > 0")
    assert dict(counted.rows) == Counter(row["faction"] for row in sides if keeps(row))


def test_a_selection_from_two_seasons_is_adjusted(circuit):
    found = circuit.factions(since="2025-07-01").filter(pl.col("games") >= 30)
    assert found["adjusted_win_rate"].null_count() == 0 < found.height


def test_selecting_everything_gives_the_stored_tables(demo):
    with Reader(Folders(demo)) as reader:
        stored, selected = (Selection(reader, "17", filters) for filters in ({}, {"since": "2000-01-01"}))
        for rows_of in (
            statistics.faction_rows,
            statistics.matchup_rows,
            statistics.scenario_rows,
            statistics.shift_rows,
        ):
            assert rows_of(selected) == rows_of(stored)


def test_skill_is_learnt_from_all_the_seasons_games(circuit):
    late = circuit.table("games", season="17").filter(pl.col("date") >= dt.date(2026, 6, 1))
    both = circuit.factions(since="2026-06-01").join(rate(late, table="faction_strength"), on="faction")
    widths = both.select(
        (pl.col(f"unshrunk_high{end}") - pl.col(f"unshrunk_low{end}")).mean() for end in ("", "_right")
    )
    assert widths.item(0, 0) < widths.item(0, 1)


def test_parents_are_fitted_as_if_their_sectorials_were_written_so(circuit):
    parent = dict(circuit.table("factions")["faction", "parent_faction"].rows())
    games = circuit.table("games", season="17").with_columns(pl.col("faction_1", "faction_2").replace(parent))
    alone = rate(games, table="adjusted_matchups")
    keys = ["faction", "opponent_faction"]
    assert_frame_equal(circuit.matchups(parents=True).select(alone.columns).sort(keys), alone.sort(keys))
    assert set(circuit.matchups("Varuna", parents=True)["faction"]) == {"PanOceania"}


def test_the_demos_planted_shift_and_gap_show(circuit):
    [shift] = circuit.shifts().filter("flagged").to_dicts()
    assert shift["difference"] < 0 and abs(shift["date"] - dt.date(2026, 3, 2)).days < 50
    compared = circuit.compare("factions", at="2026-03-02").row(0, named=True)
    assert (compared["faction"], compared["flagged"]) == (shift["faction"], True)
    assert compared["difference"] == pytest.approx(
        compared["second"] - compared["first"], abs=0.05
    )  # each is shrunk alone
    spain, *others = circuit.strength(regions=True).to_dicts()
    assert spain["region"] == "Spain" and all(abs(spain["strength"] - other["strength"] - 160) < 60 for other in others)


def test_swapping_the_selections_negates_the_difference(circuit):
    one, two = (
        circuit.compare("scenarios", by="region", **{side: "usa"}).sort("scenario") for side in ("first", "second")
    )
    assert set(one["second_selection"]) == {"the rest"} and one["difference"].count() > 5
    assert list(one["difference_low"].drop_nulls()) == pytest.approx(
        list(-two["difference_high"].drop_nulls()), abs=1e-4
    )


def test_what_is_left_out_of_a_comparison_is_said(demo):
    ran = its(demo, "compare", "factions", "--by", "region")
    assert "with another value or with none" in ran.err and "International" in ran.out
    seasons = its(demo, "compare", "factions", "--by", "edition", "--format", "json").json()[0]
    assert (seasons["season"], seasons["first_selection"], seasons["second_selection"]) == ("16+17", "N4", "N5")
    assert "No game" in its(demo, "compare", "factions", "--at", "2031-01-01").err


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """Nomads win on dense tables, and lose on open ones."""
    rng, games = random.Random(0), []
    for n in range(300):
        (one, two), dense = rng.sample(range(30), 2), n % 2
        won = (rng.random() < 0.85) == dense
        games.append(
            {
                "date": dt.date(2025, 1, 1) + dt.timedelta(n // 2),
                "event": f"Game {n}",
                "Terrain": "it's dense" if dense else ("open", "Open")[n % 4 // 2],
            }
            | {"player_1": f"P{one}", "pin_1": f"A{one}", "faction_1": "Nomads", "op_1": 3 + 4 * won}
            | {"player_2": f"P{two}", "pin_2": f"A{two}", "faction_2": "Yu Jing", "op_2": 5}
        )
    return built(tmp_path_factory.mktemp("club"), {"a.csv": as_csv(games), "settings.toml": 'keep = ["Terrain"]'})


def test_a_kept_column_selects_and_compares(club):
    for where in ("terrain=It's dense", {"Terrain": "it's dense"}):
        assert club.factions(where=where).select("faction", "games", "flagged").row(0) == ("Nomads", 150, True)
    compared = club.compare("factions", by="terrain").rows_by_key("faction", named=True, unique=True)["Nomads"]
    assert compared["flagged"] and compared["second_selection"] == "Open" and compared["difference_high"] < 0
    with pytest.raises(InputError, match=r'Did you mean "[oO]pen"'):
        club.factions(where="Terrain=opne")


def test_raw_intervals_are_as_wide_as_errors_clustered_by_player(circuit, sides):
    score = {"win": 1, "tie": 0.5, "loss": 0}
    for row in circuit.factions().filter(pl.col("games") >= 100).to_dicts():
        rests, rate_ = defaultdict(float), row["win_rate"]
        for side in sides:
            if (side["season"], side["faction"]) == ("17", row["faction"]):
                rests[side["player_id"]] += score[side["outcome"]] - rate_
        variance = max(sum(rest**2 for rest in rests.values()), row["games"] * rate_ * (1 - rate_))
        assert row["win_rate_high"] - row["win_rate_low"] == pytest.approx(
            2 * 1.96 * math.sqrt(variance) / row["games"], rel=0.2
        )


def test_a_query_joins_the_callers_frames(circuit):
    notes = {"faction": ["Nomads"], "note": ["'; --"]}
    for frame in (pl.DataFrame(notes), pd.DataFrame(notes), pl.DataFrame(notes).to_arrow()):
        found = circuit.query(
            "SELECT season, note FROM faction_stats JOIN notes USING (faction) ORDER BY 1", frames={"notes": frame}
        )
        assert found.rows() == [("16", "'; --"), ("17", "'; --")]


@pytest.fixture(scope="module")
def ruled_club(tmp_path_factory):
    league = "event,date,kind,k,player_1,op_1,player_2,op_2,forfeit\n"
    league += "Ladder,2025-04-01,league,20,Ash,1,Elm,8,\nLadder,2025-05-01,league,20,Elm,,Dunn,,1\n"
    files = {
        "a.csv": CUP + "Cup,2025-03-15,2,Birch,,BYE,\n",
        "b.csv": league,
        "c.csv": "event,date,round,winner,loser\nDuel,2025-06-01,1,Dunn,Ash",
        "players.csv": "name,anonymous,pin,country\nBirch,yes,,ES\nAsh,,A0001,ES\nCedar,,,US\nDunn,,,US",
        "rulings.csv": "ruling,player\nban,Elm",
        "seasons/16.toml": "rating.start = 1500",
    }
    folder = tmp_path_factory.mktemp("ruled")
    built(folder, files)
    return folder


def test_regions_that_hardly_meet_are_not_compared(ruled_club):
    regions = Workspace(ruled_club).strength(regions=True).filter(pl.col("region") != "International")
    assert regions["strength"].to_list() == [None, None]
    assert "have seldom played each other" in its(ruled_club, "rankings").out


def test_our_own_results_rate_as_their_workspace_does(ruled_club):
    club, columns = Workspace(ruled_club), ["player_name", "rating", "games", "world_rank"]
    rated = pl.DataFrame(rate(club.table("results", frame="pandas"), workspace=club))
    assert rated.select(columns).rows() == club.table("rankings").select(columns).rows()
    assert rate(club.table("results"))["rating"].mean() == pytest.approx(1000)


def test_the_demos_results_rate_into_the_demos_rankings(circuit):
    rated = rate(circuit.table("results", season="17"), workspace=circuit)
    assert_frame_equal(rated, circuit.table("rankings", season="17"))


def test_a_forecast_goes_by_the_scenario(demo, circuit):
    best, *_, worst = circuit.scenarios().sort("adjusted_win_rate", descending=True)["scenario"]
    high, low = (
        circuit.predict("SIM0002", "SIM0003", first_turn=1, scenario=name)["expected_1"][0] for name in (best, worst)
    )
    assert high > low + 0.01
    assert 'We do not know the scenario "Zzz"' in its(demo, "predict", "SIM0002", "SIM0003", "--scenario", "Zzz").err
