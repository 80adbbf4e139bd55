"""The page's sentence, the chart's marks, its table, the command and the export all show the warehouse's verdict."""

import html
import re
from itertools import pairwise

import pytest
from helpers import built, its, rows, shared

from its_analytics import Workspace
from its_analytics.folders import Folders
from its_analytics.queries.selection import Selection
from its_analytics.report import pages
from its_analytics.report.charts import factions, over_time, scenarios
from its_analytics.report.shown import ShownSeason
from its_analytics.warehouse.reader import Reader


@pytest.fixture(scope="module", params=["16", "17", "t9a-a", "t9a-b"])
def season(request, demo, made_once):
    folder = demo if request.param.isdecimal() else made_once("ninth-age-without-site", build_ninth_age)
    with Reader(Folders(folder)) as reader:
        yield ShownSeason(Selection(reader, request.param))


def build_ninth_age(folder):
    source = shared("ninth_age") / "data" / "raw"
    built(folder, {str(path.relative_to(source)): path.read_bytes() for path in source.rglob("*") if path.is_file()})


def exported(season, table, folder):
    [path] = Workspace(season.reader.folders.root).export(folder, table=table, season=season.id)
    return rows(path)


def printed(season, *command):
    ran = its(season.reader.folders.root, *command, "--season", season.id, "--limit", "0")
    return [re.split(r"  +", line.strip()) for line in ran.out.splitlines()]


def lead(season, kind, name):
    [row] = season.where(f"{kind}s", "id", name)
    text = pages.page(kind, season, [], row=row)["html"].partition("<dl")[0]
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", text)).split())


def assert_shown(verdict, games, drawn, line):
    """`verdict` is the export's, which goes on after a colon with its figures."""
    headline = verdict.partition(":")[0]
    assert drawn["verdict"].lower() == headline
    assert headline.startswith(drawn["status"].lower())
    assert drawn["games"] == int(games)
    assert {headline, games} <= set(line)


@pytest.mark.parametrize(
    ("kind", "table", "games", "figure"),
    [
        ("faction", "faction_strength", "games", factions.strength),
        ("scenario", "scenario_balance", "first_turn_games", scenarios.balance),
    ],
)
def test_each_faction_and_scenario(season, tmp_path, kind, table, games, figure):
    drawn = {row["id"]: row for row in figure(season).rows}
    lines = {line[0]: line for line in reversed(printed(season, f"{kind}s"))}
    judged = [row for row in exported(season, table, tmp_path) if row[games] != "0"]
    assert len(judged) == len(drawn) > 0
    for row in judged:
        assert_shown(row["verdict"], row[games], drawn[row[kind]], lines[row[kind]])
        assert row["verdict"].partition(":")[0] in lead(season, kind, row[kind]).lower()


def test_each_matchup(season, tmp_path):
    lines = {tuple(line[:2]): line for line in printed(season, "matchups")}
    stored = exported(season, "adjusted_matchups", tmp_path)
    for faction in {row["faction"] for row in stored}:
        own = [row for row in stored if row["faction"] == faction]
        drawn = {row["label"]: row for row in factions.opponents(season, faction).rows}
        for row in own:
            other = row["opponent_faction"]
            assert_shown(row["favoured_verdict"], row["games"], drawn[other], lines[faction, other])
            assert drawn[other]["note"].startswith("*") == (row["flagged"] == "true")
        text = lead(season, "faction", faction)
        for words, column, code in (
            ("Best matchups:", "favoured_verdict_code", "above"),
            ("Worst matchups:", "favoured_verdict_code", "below"),
            ("better than their strengths explain against", "verdict_code", "above"),
            ("worse than their strengths explain against", "verdict_code", "below"),
        ):
            due = [row["opponent_faction"] for row in own if row[column] == code]
            sentence = text.partition(words)[2].partition(".")[0]
            assert sentence.count("%)") == sum(f" {name} (" in sentence for name in due) == min(3, len(due))


def test_each_faction_in_each_scenario(season, tmp_path):
    lines = {tuple(line[:2]): line for line in printed(season, "factions", "--by", "scenario")}
    stored = [row for row in exported(season, "faction_scenario", tmp_path) if row["edge"]]
    for row in stored:
        [drawn] = [
            each for each in scenarios.for_faction(season, row["faction"]).rows if each["scenario"] == row["scenario"]
        ]
        assert_shown(row["verdict"], row["games"], drawn, lines[row["faction"], row["scenario"]])
    assert stored


def test_strength_over_time_has_every_month_between_its_ends(season):
    days = sorted({row["order"] for row in over_time.strength(season).rows})
    assert {later - earlier for earlier, later in pairwise(days)} <= {28, 29, 30, 31}
