"""A new workspace, with a blank results sheet or the demo."""

import datetime as dt
from pathlib import Path

from its_analytics.folders import Folders
from its_analytics.rules.load import load_rules
from its_analytics.warehouse.rows import Rows
from its_analytics.workspace.results_sheet import write_results_sheet

_SIDES = [f"{name}_{side}" for side in (1, 2) for name in ("player", "pin", "faction", "op", "vp")]
_COLUMNS = ["event", "date", "points", "round", "scenario", *_SIDES, "first_turn", "forfeit"]


def make_workspace(folders: Folders, with_demo: bool) -> Path:
    """Returns the path of the sheet or the demo. Results that are already there stay as they are."""
    for folder in (folders.raw / "seasons", folders.sql, folders.warehouse.parent, folders.reports):
        folder.mkdir(parents=True, exist_ok=True)
    if with_demo:
        from its_analytics.workspace.simulate import demo, write_circuit

        write_circuit(folders, demo(), folders.demo)
        return folders.demo
    sheet = folders.raw / "results.xlsx"
    if not sheet.exists():
        write_results_sheet(sheet, Rows(_COLUMNS, []), load_rules().on(dt.date.today()))
    return sheet
