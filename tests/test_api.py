"""Each command is a method of Workspace, which gives what the command gives."""

import inspect
import json
import shlex
from pathlib import Path
from typing import get_type_hints
from unittest import mock

import click
import pandas as pd
import polars as pl
import pytest
from helpers import CUP, built, its, put

from its_analytics import InputError, Workspace, commands, rate
from its_analytics.cli.group import its as group
from its_analytics.ingest.file_settings import FILE_FACTS
from its_analytics.queries.filters import Filters

TABLES = {
    "rankings --region spain --as-of 2025-02-01 --limit 3": lambda w: w.rankings(
        region="spain", as_of="2025-02-01", limit=3
    ),
    "rankings --country Francia --season S16": lambda w: w.rankings(country="Francia", season="S16"),
    "standings": lambda w: w.standings(),
    "standings 'sim warsaw cup 1' --season 16": lambda w: w.standings("sim warsaw cup 1", season="16"),
    "events --season 16 --limit 4": lambda w: w.events(season="16", limit=4),
    "honours --veterans": lambda w: w.honours(veterans=True),
    "player SIM0002": lambda w: w.player("SIM0002"),
    "player SIM0002 --show seasons": lambda w: w.player("SIM0002", show="seasons"),
    "factions": lambda w: w.factions(),
    "factions --by turn --limit 5": lambda w: w.factions(by="turn", limit=5),
    "strength --min-games 20": lambda w: w.strength(min_games=20),
    "units pano --by option": lambda w: w.units("pano", by="option"),
    "factions --top": lambda w: w.factions(top=True),
    "factions --by country": lambda w: w.factions(by="country"),
    "compare scenarios --at 2026-03-01": lambda w: w.compare("scenarios", at="2026-03-01"),
    "shifts --season 16": lambda w: w.shifts(season=16),
    "strength --region usa": lambda w: w.strength(region="usa"),
    "strength --regions": lambda w: w.strength(regions=True),
    "matchups pano": lambda w: w.matchups("pano"),
    "scenarios Évacuation": lambda w: w.scenarios("Évacuation"),
    "scenarios --by-objective --season 16": lambda w: w.scenarios(by_objective=True, season="16"),
    "sql": lambda w: w.query(),
    "sql --columns games": lambda w: w.query(columns="games"),
    "sql 'FROM players' --limit 2": lambda w: w.query("FROM players", limit=2),
}
TABLES_OF_A_CLUB = {
    "qualifiers": lambda w: w.qualifiers(),
    "audit Cup": lambda w: w.audit("Cup"),
    "backtest --calibration": lambda w: w.backtest(calibration=True),
    "predict Birch Dunn --first-turn 2": lambda w: w.predict("Birch", "Dunn", first_turn=2),
    "check": lambda w: w.check(),
    "review": lambda w: w.review(),
    "pair Cup --seed 3 --drop Ash": lambda w: w.pair("Cup", seed=3, drop="Ash"),
}
# These are slow to run, so we compare what the command and the method ask of their one function.
SAME_CALLS = {
    "init --demo": ("building", lambda w: w.init(demo=True)),
    "build --no-report --force": ("building", lambda w: w.build(no_report=True, force=True)),
    "add a.csv --k 40 --name b.csv --replace --no-report": (
        "building",
        lambda w: w.add("a.csv", k="40", name="b.csv", replace=True, report=False),
    ),
    "report --images": ("building", lambda w: w.report(images=True)),
    "simulate --games 60 --season 17 --seed 2 --faction-spread 0.1 --out made": (
        "building",
        lambda w: w.simulate(games=60, season="17", seed=2, faction_spread=0.1, out="made"),
    ),
    "close --season 16 --again": ("keeping", lambda w: w.close(season="16", again=True)),
    "chart strength_over_time --faction a --faction b --out c.png": (
        "charts",
        lambda w: w.chart("strength_over_time", faction=["a", "b"], out="c.png"),
    ),
    "pull": ("building", lambda w: w.pull()),
    "news --out n.md": ("lists", lambda w: w.news(out="n.md")),
    "diff": ("lists", lambda w: w.diff()),
    "export --out out --table games --verbatim": ("data", lambda w: w.export("out", table="games", verbatim=True)),
    "factions --parents --tier mid --season 16 --season 17": (
        "statistics",
        lambda w: w.factions(parents=True, tier="mid", season=["16", "17"]),
    ),
    "matchups pano --parents --points 300": ("statistics", lambda w: w.matchups("pano", parents=True, points=300)),
    "shifts --parents --kind league": ("statistics", lambda w: w.shifts(parents=True, kind="league")),
    "compare factions --by region --first usa --second spain": (
        "comparisons",
        lambda w: w.compare("factions", by="region", first="usa", second="spain"),
    ),
}


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    games = CUP + "Cup,2025-03-15,2,Birch,1,Dunn,4\nMini,2025-04-05,1,Cedarr,1,Dunn,4\n"
    built(folder, {"a.csv": games, "seasons/16.toml": '[[qualification]]\nranking = "world"\nplaces = 1'})
    return folder


def test_every_command_is_a_method_that_takes_its_options():
    assert {line.split()[0] for line in TABLES | TABLES_OF_A_CLUB | SAME_CALLS} == set(group.commands)
    open_ended = {"filters": get_type_hints(Filters), "facts": (*FILE_FACTS, "encoding")}
    for name, command in group.commands.items():
        parameters = inspect.signature(getattr(Workspace, "query" if name == "sql" else name)).parameters
        keywords = {keyword for parameter in parameters for keyword in open_ended.get(parameter, [parameter])}
        options = {each.opts[0][2:].replace("-", "_") for each in command.params if isinstance(each, click.Option)}
        printing = {"format", "verbatim", "ask", "skill"} if name != "export" else set()  # `frame` stands for these
        assert options - printing <= keywords, name


@pytest.mark.parametrize("line", TABLES | TABLES_OF_A_CLUB)
def test_a_method_gives_the_table_that_its_command_prints(demo, club, line):
    folder = demo if line in TABLES else club
    frame = (TABLES | TABLES_OF_A_CLUB)[line](Workspace(folder))
    printed = its(folder, *shlex.split(line), "--format", "json")
    assert frame.columns == list(printed.json()[0])
    assert json.loads(json.dumps(frame.to_dicts(), default=str)) == printed.json()
    assert ("simulated" in printed.err) == (folder == demo)


def given(value):
    """Drops what was not given, and makes tuples lists, as a command's function treats them alike."""
    if isinstance(value, dict):
        return {name: given(each) for name, each in value.items() if each not in (None, (), []) and not callable(each)}
    return list(value) if isinstance(value, tuple) else value


@pytest.mark.parametrize("line", SAME_CALLS)
def test_a_method_asks_what_its_command_asks(line):
    (module, method), name = SAME_CALLS[line], line.split()[0]
    signature = inspect.signature(getattr(getattr(commands, module), name))
    with mock.patch.object(getattr(commands, module), name, side_effect=InputError("Enough.")) as function:
        its("club", *line.split())
        with pytest.raises(InputError, match="Enough"):
            method(Workspace("club"))
    of_command, of_method = (given(signature.bind(*each.args, **each.kwargs).arguments) for each in function.mock_calls)
    assert of_command.pop("call").folders.root == of_method.pop("call").folders.root == Path("club")
    assert of_command == of_method


def test_a_method_that_writes_gives_the_paths(club, tmp_path):
    assert Workspace(tmp_path).init() == tmp_path / "data/raw/results.xlsx"
    assert (Workspace(tmp_path).simulate(games=30, season="17") / "simulated-17.csv").is_file()
    assert Workspace(club).export(tmp_path, table="games") == list(tmp_path.glob("*.csv")) == [tmp_path / "games.csv"]


def test_an_empty_answer_keeps_its_types_in_each_library(demo):
    assert Workspace(demo).audit().schema["unrates"] == pl.Boolean
    assert Workspace(demo).factions().schema["adjusted_win_rate"] == pl.Float64
    assert isinstance(Workspace(demo).events(frame="pandas"), pd.DataFrame)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda w: w.factions(tier="middle"), 'Did you mean "mid"'),
        (lambda w: w.factions(teir="mid"), "no filter `teir`"),
        (lambda w: w.factions(since="2025-04-01", until="2025-03-01"), "wrong order"),
        (lambda w: w.compare("factions"), "either --at"),
        (lambda w: w.query("FROM games", frames={"games": pl.DataFrame()}), "another name"),
        (lambda w: w.rankings(as_of="March"), "not a date"),
        (lambda w: w.player("Ash", show="ledgr"), '"ledger"'),
        (lambda w: w.rankings(limit=-1), "number of rows"),
        (lambda w: w.check("new.csv", dat="2025-01-01"), "no keyword `dat`"),
        (lambda w: w.pair("New", players=["Ash", "Birch"]), "path is needed"),
        (lambda w: w.predict("Ash"), "two players"),
        (lambda w: w.export("out", format="xml"), "xlsx"),
        (lambda w: w.export(None), "path is needed"),
        (lambda w: w.query("SELECT 1", columns="games"), "only one of"),
        (lambda w: w.rankings(what_if="17.toml", out="list.xlsx"), "writes nothing"),
    ],
)
def test_wrong_arguments_say_what_is_wrong(club, call, message):
    with pytest.raises(InputError, match=message):
        call(Workspace(club))


@pytest.mark.parametrize(
    "call",
    [
        lambda w: w.query(file="missing"),
        lambda w: w.query(file="folder"),
        lambda w: w.query(file="null\0"),
        lambda w: w.check("x" * 300),
        lambda w: w.add("missing.csv"),
        lambda w: w.review(apply="missing.csv"),
        lambda w: w.predict(file="missing.csv"),
        lambda w: w.rankings(what_if="missing.toml"),
        lambda w: w.rankings(out="file/list.xlsx"),
        lambda w: w.export("file", table="games"),
        lambda w: w.simulate(games=30, out="file"),
        lambda w: w.pair("Cup", out="file/round.csv"),
        lambda w: Workspace("file").init(),
        lambda w: rate(pl.DataFrame(), workspace="x" * 300),
    ],
)
def test_a_path_that_cannot_be_used_is_an_input_error(club, tmp_path, monkeypatch, call):
    monkeypatch.chdir(tmp_path)
    Path("file").touch()
    Path("folder").mkdir()
    with pytest.raises(InputError, match=r"missing|folder|null|xxx|file"):
        call(Workspace(club))


def test_a_warning_points_to_the_callers_line(club):
    with pytest.warns(UserWarning, match="as a new player") as caught:
        Workspace(club).predict("Ash", "Zed")
    assert [each.filename for each in caught] == [__file__]


def test_check_raises_errors_and_warns_of_the_rest(tmp_path):
    with pytest.warns(UserWarning, match="count the game only once"):
        Workspace(put(tmp_path, {"a.csv": CUP, "b.csv": CUP})).check()
    with pytest.raises(InputError) as raised:
        Workspace(put(tmp_path, {"b.csv": CUP.replace(",7,", ",x,")})).check()
    assert "bad_op" in [problem.code for problem in raised.value.problems]
