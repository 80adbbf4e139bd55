"""A new workspace, with a blank results sheet or the demo."""

import datetime as dt
from pathlib import Path

from its_analytics.folders import Folders
from its_analytics.rules.load import load_rules
from its_analytics.rules.reference import listed_scenarios, reference
from its_analytics.writing import workbook

_SIDE = {"player": 20, "pin": 9, "faction": 30, "op": 7, "vp": 7}
_WIDTHS = {
    **{"event": 24, "date": 12, "points": 8, "round": 8, "scenario": 24},
    **{f"{name}_{side}": width for side in (1, 2) for name, width in _SIDE.items()},
    **{"first_turn": 11, "forfeit": 9},
}
_ROWS = 2000


def _blank_sheet(path: Path) -> None:
    rules = load_rules()
    season = (rules.holding(dt.date.today()) or list(rules.seasons.values()))[-1]
    own = sorted(row["scenario"] for row in listed_scenarios(season))
    lists = {
        "faction": sorted(army["name"] for army in reference("factions") if army["kind"] != "group"),
        "scenario": own + sorted({row["scenario"] for row in reference("scenarios")} - set(own)),
    }
    with workbook(path, new=True, in_memory=True) as book:
        sheet, hidden = book.add_worksheet("Results"), book.add_worksheet("Lists")
        hidden.hide()
        sheet.write_row(0, 0, list(_WIDTHS), book.add_format({"bold": True, "bottom": 1}))
        sheet.freeze_panes(1, 0)
        rules_of: dict[str, dict[str, object]] = {
            "op": {"validate": "integer", "criteria": "between", "minimum": 0, "maximum": season.max_op},
            "first_turn": {"validate": "list", "source": [1, 2]},
            "forfeit": {"validate": "list", "source": [1, 2]},
        }
        for letter, (name, choices) in zip("AB", lists.items(), strict=True):
            hidden.write_column(f"{letter}1", choices)
            rules_of[name] = {"validate": "list", "source": f"=Lists!${letter}$1:${letter}${len(choices)}"}
        # As text, a PIN keeps its zeros and a name never turns into a number or a date.
        formats = {"date": "yyyy-mm-dd", "pin": "@", "player": "@", "event": "@"}
        for column, (header, width) in enumerate(_WIDTHS.items()):
            name = header.rstrip("_12")
            sheet.set_column(column, column, width, book.add_format({"num_format": formats.get(name, "General")}))
            if name in rules_of:
                sheet.data_validation(1, column, _ROWS, column, rules_of[name] | {"error_type": "warning"})


def init(folders: Folders, with_demo: bool) -> Path:
    """Gives the path of the sheet or the demo. Results that are already there stay as they are."""
    for folder in (folders.raw, folders.sql, folders.warehouse.parent, folders.reports):
        folder.mkdir(parents=True, exist_ok=True)
    if with_demo:
        from its_analytics.workspace.simulate import demo, write_circuit

        write_circuit(folders, demo(), folders.demo)
        return folders.demo
    sheet = folders.raw / "results.xlsx"
    if not sheet.exists():
        _blank_sheet(sheet)
    return sheet
