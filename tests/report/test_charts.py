"""The charts as Altair objects, and as images."""

import json
from xml.etree import ElementTree

import altair as alt
import pytest
import vl_convert
from helpers import CUP, built

from its_analytics.errors import InputError
from its_analytics.folders import Folders
from its_analytics.queries.selection import Selection
from its_analytics.report.charts import CHARTS, OF_ONE_FACTION
from its_analytics.report.charts import chart as chart_of
from its_analytics.warehouse.reader import Reader


@pytest.fixture(scope="module")
def reader(demo):
    with Reader(Folders(demo)) as opened:
        yield opened


def chart(reader, name, season, player=None):
    return chart_of(Selection(reader, season), name, player, ["Acontecimento"] * (name in OF_ONE_FACTION))


def player_for(reader, name):
    leader = reader.column("SELECT player_id FROM rankings WHERE season = '16' LIMIT 1")[0]
    return leader if name == "rating_history" else None


def words_in(made):
    svg = vl_convert.vegalite_to_svg(made.to_dict(validate=False), allowed_base_urls=[])
    return " ".join(ElementTree.fromstring(svg).itertext())


@pytest.mark.parametrize("name", CHARTS)
def test_each_chart_is_valid_titled_and_labelled(reader, name):
    made = chart(reader, name, "16", player_for(reader, name))
    drawn = words_in(made)
    assert made.title["text"] in drawn
    assert "Simulated data · ITS Season 16 · Unofficial" in drawn
    assert any(character.isdigit() for character in made.title["subtitle"][0]), "no sample size"
    assert made.data["values"]
    del made.data["values"][3:]  # validating thousands of rows is slow, and says nothing more
    assert '"tooltip"' in json.dumps(made.to_dict())


def test_figures_are_those_of_the_warehouse(reader):
    shown = chart(reader, "scenario_balance", "17").data["values"]
    table = reader.rows(
        "SELECT scenario, first_turn_win_rate, first_turn_low, first_turn_high, first_turn_games, flagged "
        "FROM scenario_balance WHERE season = '17' ORDER BY first_turn_win_rate DESC"
    ).rows
    assert [row["label"] for row in shown] == [row[0] for row in table]
    for row, (_, *figures, flagged) in zip(shown, table, strict=True):
        assert [row[key] for key in ("value", "low", "high", "games")] == pytest.approx(figures, abs=1e-6)
        assert row["status"].startswith("Favours") == flagged


def test_a_rating_runs_from_the_start_to_the_ranking(reader):
    player, rating, games = reader.rows("SELECT player_id, rating, games FROM rankings WHERE season = '16'").rows[5]
    rows = chart(reader, "rating_history", "16", player).data["values"]
    assert (rows[0]["rating"], rows[-1]["rating"], len(rows)) == (1000, rating, games + 1)


def test_a_chart_with_nothing_to_show_says_why(tmp_path):
    built(tmp_path, {"cup.csv": CUP})
    with Reader(Folders(tmp_path)) as reader:
        assert "name no factions" in words_in(chart(reader, "faction_strength", None))
        made = [chart(reader, name, None) for name in CHARTS if name not in ("rating_history", *OF_ONE_FACTION)]
    assert not any(each.data["values"] for each in made)
    assert made[0].to_dict()["title"]["subtitle"] == [
        "No game of this season names its scenario.",
        "ITS Season 16 · Unofficial",
    ]


@pytest.mark.parametrize(
    ("name", "season", "player", "message"),
    [
        ("scenario_balanse", "16", None, 'Did you mean "scenario_balance"'),
        ("matchups", "11", None, "no results in a season"),
        ("matchups", "16", "SIM0090", "whole season"),
        ("rating_history", "16", None, "one player"),
        ("rating_history", "16", "nobody", 'no player with the id "nobody"'),
    ],
)
def test_wrong_calls_say_what_is_wrong(reader, name, season, player, message):
    with pytest.raises(InputError, match=message):
        chart(reader, name, season, player)


def test_charts_share_nothing_and_leave_altair_alone(reader):
    def settings():
        return alt.theme.active, alt.renderers.active, alt.data_transformers.active, alt.Chart().mark_bar().to_dict()

    before, first = settings(), chart(reader, "scenario_balance", "16")
    original = first.to_json(validate=False)
    first.layer[0].mark["stroke"], first.data["values"][0]["label"] = "red", "changed"
    assert first.configure_axis(labelColor="red").properties(width=200).width == 200
    assert chart(reader, "scenario_balance", "16").to_json(validate=False) == original
    assert settings() == before
