"""Each command is a method of Workspace, which gives what the command gives."""

import inspect
import json
import shlex
from pathlib import Path
from typing import get_type_hints

import click
import pandas as pd
import polars as pl
import pytest
from helpers import CUP, built, copy_of, its, put, snapshot

from its_analytics import InputError, Workspace
from its_analytics.cli.group import its as group
from its_analytics.ingest.file_settings import FILE_FACTS
from its_analytics.queries.filters import Filters

TABLES = {
    "rankings": lambda w: w.rankings(),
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
    "factions --tier mid": lambda w: w.factions(tier="mid"),
    "factions --parents --top": lambda w: w.factions(parents=True, top=True),
    "compare factions --by region --season all": lambda w: w.compare("factions", by="region", season="all"),
    "compare scenarios --at 2026-03-01": lambda w: w.compare("scenarios", at="2026-03-01"),
    "shifts --season 16 --season 17 --parents": lambda w: w.shifts(season=[16, 17], parents=True),
    "strength --region usa": lambda w: w.strength(region="usa"),
    "strength --regions": lambda w: w.strength(regions=True),
    "factions --by country": lambda w: w.factions(by="country"),
    "matchups pano --since 2026-01-01": lambda w: w.matchups("pano", since="2026-01-01"),
    "scenarios Évacuation": lambda w: w.scenarios("Évacuation"),
    "scenarios --by-objective --season 16": lambda w: w.scenarios(by_objective=True, season="16"),
    "predict SIM0002 SIM0003 --first-turn 2": lambda w: w.predict("SIM0002", "SIM0003", first_turn=2),
    "backtest --calibration": lambda w: w.backtest(calibration=True),
    "sql": lambda w: w.query(),
    "sql --columns games": lambda w: w.query(columns="games"),
    "sql 'FROM players' --limit 2": lambda w: w.query("FROM players", limit=2),
    "check": lambda w: w.check(),
}
TABLES_OF_A_CLUB = {
    "audit Cup": lambda w: w.audit("Cup"),
    "diff": lambda w: w.diff(),
    "review": lambda w: w.review(),
    "pair Cup --seed 3 --drop Ash": lambda w: w.pair("Cup", seed=3, drop="Ash"),
}
WRITERS = {
    "close --season 16": lambda w: w.close(season="16"),
    "init --demo": lambda w: w.init(demo=True),
    "build --no-report --force": lambda w: w.build(no_report=True, force=True),
    "add new.csv --date 2025-04-01 --k 40 --no-report": lambda w: w.add(
        "new.csv", date="2025-04-01", k=40, report=False
    ),
    "report": lambda w: w.report(),
    "simulate --games 60 --season 17 --out made": lambda w: w.simulate(games=60, season="17", out="made"),
    "export --out out --table games": lambda w: w.export("out", table="games"),
}


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    built(folder, {"a.csv": CUP})
    built(folder, {"a.csv": CUP + "Cup,2025-03-15,2,Birch,1,Dunn,4\nMini,2025-04-05,1,Cedarr,1,Dunn,4\n"})
    (folder / "new.csv").write_text("player_1,op_1,player_2,op_2\nAsh,7,Birch,3")
    return folder


def test_every_command_is_a_method_that_takes_its_options():
    assert {line.split()[0] for line in TABLES | TABLES_OF_A_CLUB | WRITERS} == set(group.commands)
    for name, command in group.commands.items():
        keywords = set(inspect.signature(getattr(Workspace, "query" if name == "sql" else name)).parameters)
        keywords |= set(
            get_type_hints(Filters)
            if "filters" in keywords
            else (*FILE_FACTS, "encoding")
            if "facts" in keywords
            else ()
        )
        options = {each.opts[0][2:].replace("-", "_") for each in command.params if isinstance(each, click.Option)}
        printing = {"format", "verbatim", "ask"} if name != "export" else set()  # `frame` stands for these
        assert options - printing <= keywords, name


@pytest.mark.parametrize("line", TABLES | TABLES_OF_A_CLUB)
def test_a_method_gives_the_table_that_its_command_prints(demo, club, line):
    folder = demo if line in TABLES else club
    frame = (TABLES | TABLES_OF_A_CLUB)[line](Workspace(folder))
    printed = its(folder, *shlex.split(line), "--format", "json").json()
    assert frame.columns == list(printed[0])
    assert json.loads(json.dumps(frame.to_dicts(), default=str)) == printed


@pytest.mark.parametrize("line", WRITERS)
def test_a_method_writes_what_its_command_writes(club, tmp_path, monkeypatch, line):
    def written():
        found = snapshot(Path())
        return {path: content for path, content in found.items() if "warehouse" not in path.parts}

    monkeypatch.chdir(copy_of(club, tmp_path / "command"))
    assert its(".", *line.split()).status == 0
    expected = written(), Workspace().table("rankings").rows(), Workspace().diff().rows()
    monkeypatch.chdir(copy_of(club, tmp_path / "method"))
    WRITERS[line](Workspace())
    assert (written(), Workspace().table("rankings").rows(), Workspace().diff().rows()) == expected


def test_an_empty_answer_keeps_its_types_in_each_library(demo):
    assert Workspace(demo).audit().schema["unrates"] == pl.Boolean
    assert Workspace(demo).factions(tier="mid").schema["adjusted_win_rate"] == pl.Float64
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
    ],
)
def test_wrong_arguments_say_what_is_wrong(club, call, message):
    with pytest.raises(InputError, match=message):
        call(Workspace(club))


def test_check_raises_errors_and_warns_of_the_rest(tmp_path):
    with pytest.warns(UserWarning, match="counts once"):
        Workspace(put(tmp_path, {"a.csv": CUP, "b.csv": CUP})).check()
    with pytest.raises(InputError) as raised:
        Workspace(put(tmp_path, {"b.csv": CUP.replace(",7,", ",x,")})).check()
    assert "bad_op" in [problem.code for problem in raised.value.problems]
