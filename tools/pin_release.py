"""Stores a workspace as a release wrote it, with what that release offered: python tools/pin_release.py COMMIT

tests/test_releases.py holds every later version to what this leaves in tests/released/.
"""

import inspect
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from releases import ROOT, check_out, its, start_with

FILES = {
    "cup.csv": (
        "Round,Mission,Player 1,PIN 1,Army 1,OP 1,VP 1,Player 2,PIN 2,Army 2,OP 2,VP 2,First turn,Forfeit\n"
        "1,Supplies,Ash,A0001,Nomads,7,120,Birch,A0002,Blue,3,80,1,\n"
        "1,Supplies,Cedar,,Tohaa,5,90,Dunn,A0004,QK,5,95,2,\n"
        "1,Supplies,Elm,A0005,Ariadna,,,BYE,,,,,,\n"
        "2,Frontline,Ashy,,Nomads,2,10,Elm,A0005,Ariadna,9,200,2,\n"
        "2,Frontline,Dunn,A0004,QK,,,Birch,A0002,Blue,,,,1\n"
        "2,Frontline,Cedar,,Tohaa,,,BYE,,,,,,\n"
    ),
    "data/raw/league.csv": (
        "event,kind,date,player_1,op_1,player_2,op_2\n"
        "Ladder,league,14/01/2030,Ash,6,Cedar,4\nLadder,league,02/03/2030,Birch,1,Ash,8\n"
    ),
    "data/raw/autumn.csv": "date,rounds,place,player,tp\n2024-10-19,3,1,Birch,12\n2024-10-19,3,2,Ash,9\n",
    "data/raw/players.csv": "pin,name,country,anonymous\nA0001,Ash,ES,\nA0002,Birch,US,\nA0005,Elm,,yes\n",
    "data/raw/aliases.csv": "kind,alias,name\nplayer,Ashy,A0001\nfaction,Blue,PanOceania\n",
    "data/raw/settings.toml": 'date_order = "dmy"\n',
    "data/raw/seasons/club.toml": 'extends = "18"\nstart = 2030-01-01\nend = 2030-12-31\nrating.k.league.mid = 20\n',
    "data/sql/10_regulars.sql": (
        "CREATE TABLE regulars AS SELECT season, player_name, games_in_words(games) AS played,\n"
        "    round(wilson(wins / games, games, -1), 6) AS at_least FROM rankings WHERE games > 0\n"
    ),
}
LOOKUPS = [
    *("rankings", "rankings --season 16 --country es", "rankings --as-of 2024-12-31", "events --season 16"),
    *("standings Cup", "audit Cup", "honours --veterans", "factions --season 16", "matchups --season 16 --tier top"),
    *("scenarios --season 16", "player Ash", "player A0002 --season 16 --show seasons", "predict Ash Birch"),
    *("backtest", "pair Cup --seed 1", "sql FROM/**/regulars"),
]


def offered() -> dict[str, Any]:
    import its_analytics
    from its_analytics.cli.group import its as group

    workspace = its_analytics.Workspace()
    public = {name: getattr(its_analytics, name) for name in its_analytics.__all__}
    methods = {f"Workspace.{name}": getattr(workspace, name) for name in dir(workspace) if name[0] != "_"}
    columns = "SELECT table_name, column_name, data_type FROM duckdb_columns() WHERE schema_name = 'main' AND "
    macros = "SELECT function_name, parameters FROM duckdb_functions() WHERE "
    return {
        "commands": {
            name: [flag for parameter in command.params for flag in parameter.opts if flag[0] == "-"]
            for name, command in group.commands.items()
        },
        "python": {
            name: list(inspect.signature(each).parameters) if callable(each) else []
            for name, each in (public | methods).items()
        },
        "columns": [" ".join(row) for row in workspace.query(f"{columns} database_name = 'its'").rows()],
        "macros": dict(workspace.query(f"{macros} database_name = 'its'").rows()),
        "charts": workspace.charts(),
        "answers": {line: json.loads(its([*line.split(), "--format", "json"])[0]) for line in LOOKUPS},
    }


def record(code: Path, out: Path) -> None:
    for name, text in FILES.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
    its(["add", "cup.csv", "--event", "Cup", "--date", "2025-03-15", "--points", "400", "--no-report"])
    subprocess.run([sys.executable, code / "pipelines" / "close_season.py", "--season", "16"], check=True)
    its(["build", "--no-report"])
    out.with_suffix(".json").write_text(json.dumps(offered(), indent=1) + "\n", encoding="utf-8")
    with zipfile.ZipFile(out.with_suffix(".zip"), "w", zipfile.ZIP_LZMA) as archive:
        for path in sorted(Path("data").rglob("*")):
            archive.write(path)


if __name__ == "__main__":
    if sys.argv[1] == "--record":
        os.chdir(sys.argv[2])
        record(Path(sys.argv[2]), Path(sys.argv[3]))
    else:
        with tempfile.TemporaryDirectory() as folder:
            pinned = ROOT / "tests" / "released" / sys.argv[1]
            sys.exit(start_with(check_out(sys.argv[1], Path(folder)), __file__, "--record", folder, pinned).wait())
