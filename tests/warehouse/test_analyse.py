"""A frame in, and lookups and charts out; and the figures that analysts had to work out by hand."""

from pathlib import Path

import pandas as pd
import polars as pl
import pytest
from helpers import CUP, built, its

from its_analytics import InputError, Workspace, analyse

OWN = pd.DataFrame({"home": ["<Ash>", "Elm"], "away": ["Elm", "Fir"], "h": [17, 4], "a": [3, 16], "date": "2019-05-04"})
COLUMNS = {"player_1": "home", "player_2": "away", "op_1": "h", "op_2": "a"}
RULES = {"name": "Club", "extends": "16", "start": "2019-01-01", "end": "2019-12-31", "max_op": 20}


def test_a_frame_with_its_own_columns_and_rules(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = analyse(OWN, rules=RULES, columns=COLUMNS)
    assert made.rankings()["player_name"].to_list() == ["<Ash>", "Fir", "Elm"]
    assert made.player("elm").height == 2
    assert made.chart("scenario_outcomes").title
    assert "Club: 2 games, 1 event" in repr(made)
    assert "&lt;Ash&gt;" in made._repr_html_()
    made.query("DELETE FROM rankings RETURNING 1")
    assert made.rankings().height == 3
    assert list(Path().iterdir()) == []


def test_columns_the_wrong_way_round_say_so():
    with pytest.raises(InputError, match="key is our name"):
        analyse(OWN, rules=RULES, columns={theirs: ours for ours, theirs in COLUMNS.items()})


def test_it_gives_what_a_workspace_gives(demo):
    club = Workspace(demo)
    made = analyse(club.table("results", season="17"))
    for ask in (lambda w: w.factions(), lambda w: w.factions(parents=True, tier="mid"), lambda w: w.scenarios()):
        one, other = (ask(each)["adjusted_win_rate"].drop_nulls().to_list() for each in (club, made))
        assert one == pytest.approx(other, abs=1e-4)


def test_results_have_scores_and_ratings(tmp_path):
    club = built(tmp_path, {"cup.csv": CUP + "Cup,2025-03-15,2,Birch,,BYE,"})
    results, ledger = club.table("results"), club.table("rating_changes")
    columns = ["score", "opponent_name", "rating_before", "opponent_rating_before"]
    assert results.filter("is_bye").select(columns).rows() == [(None,) * 4]
    after = dict(ledger.filter(round=1).select("player_name", "rating_after").rows())
    assert results.filter(player_name="Ash").select(columns).rows() == [
        (1, "Birch", 1000, 1000),
        (0, "Cedar", after["Ash"], after["Cedar"]),
    ]


@pytest.mark.parametrize(("by", "column"), [("turn", "went_first"), ("scenario", "scenario")])
def test_raw_rates_by_turn_and_scenario(demo, by, column):
    club = Workspace(demo)
    played = club.table("results", season="17").filter(
        ~pl.col("is_bye"), ~pl.col("is_forfeit"), pl.col("faction") != pl.col("opponent_faction")
    )
    due = played.group_by("faction", column).agg(wins=(pl.col("outcome") == "win").sum(), games=pl.len())
    assert sorted(club.factions(by=by).select(due.columns).rows()) == sorted(due.drop_nulls().rows())


def test_adjusted_is_one_number(demo):
    club = Workspace(demo)

    def rates(frame, column="adjusted_win_rate", of="faction"):
        return dict(frame.select(of, column).drop_nulls().rows())

    assert rates(club.compare("factions", by="season"), "second") == pytest.approx(rates(club.factions(season="17")))
    before = club.compare("scenarios", at="2026-03-01", season="17")
    assert rates(before, "first", "scenario") == pytest.approx(rates(club.scenarios(until="2026-02-28"), of="scenario"))
    in_one = rates(club.factions(by="scenario").filter(scenario="Annihilation"))
    assert rates(club.factions(scenario="annihilation")) == pytest.approx(in_one) != {}


def test_a_shift_that_is_not_flagged_has_no_date(demo):
    shifts = Workspace(demo).shifts()
    assert (
        shifts["date"].is_not_null().to_list()
        == shifts["difference"].is_not_null().to_list()
        == shifts["flagged"].to_list()
    )


def test_few_games_are_provisional_and_can_be_left_out(demo):
    club = Workspace(demo)
    assert club.strength()["provisional"].any()
    assert club.strength(min_games=12)["games"].min() == club.rankings(min_games=12)["games"].min() == 12


def test_its_chart_writes_a_file_and_keeps_the_users(demo, tmp_path):
    (out := tmp_path / "c.svg").write_text("mine")
    ran = its(demo, "chart", "faction_strength", "--faction", "nomads", "--faction", "Tohaa", "--out", out)
    assert (ran.status, out.read_text()) == (0, "mine")
    drawn = (tmp_path / "c.new.svg").read_text("utf-8")
    assert ("Nomads" in drawn, "Tohaa" in drawn, "Ariadna" in drawn) == (True, True, False)
    assert its(demo, "chart", "matchups", "--out", tmp_path / "c.pdf").status == 2
