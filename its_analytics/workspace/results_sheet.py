"""A workbook to write results into, with drop-downs."""

from pathlib import Path

from its_analytics.rules.reference import listed_scenarios, reference
from its_analytics.rules.season import Season
from its_analytics.warehouse.rows import Rows
from its_analytics.writing import workbook

_WIDTHS = {"event": 24, "date": 12, "scenario": 24, "player": 20, "pin": 9, "faction": 30, "first_turn": 11}
# As text, a PIN keeps its zeros and a name never turns into a number or a date.
_FORMATS = {"date": "yyyy-mm-dd", "pin": "@", "player": "@", "event": "@"}
_TO_FILL = ("op", "vp", "first_turn", "forfeit")
_BLANK_ROWS = 2000


def write_results_sheet(path: Path, rows: Rows, season: Season) -> None:
    """`rows` are in the canonical layout. A file that is there by then stays, and FileExistsError is raised."""
    own = sorted(row["scenario"] for row in listed_scenarios(season))
    lists = {
        "faction": sorted(army["name"] for army in reference("factions") if army["kind"] != "group"),
        "scenario": own + sorted({row["scenario"] for row in reference("scenarios")} - set(own)),
    }
    with workbook(path, new=True, in_memory=True, strings_to_formulas=False, strings_to_urls=False) as book:
        sheet, hidden = book.add_worksheet("Results"), book.add_worksheet("Lists")
        hidden.hide()
        sheet.write_row(0, 0, rows.columns, book.add_format({"bold": True, "bottom": 1}))
        sheet.freeze_panes(1, 0)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        rules_of: dict[str, dict[str, object]] = {
            "op": {"validate": "integer", "criteria": "between", "minimum": 0, "maximum": season.max_op},
            "first_turn": {"validate": "list", "source": [1, 2]},
            "forfeit": {"validate": "list", "source": [1, 2, "both"]},
        }
        for letter, (name, choices) in zip("AB", lists.items(), strict=True):
            hidden.write_column(f"{letter}1", choices)
            rules_of[name] = {"validate": "list", "source": f"=Lists!${letter}$1:${letter}${len(choices)}"}
        for column, header in enumerate(rows.columns):
            name = header.rstrip("_12")
            style = {"num_format": _FORMATS.get(name, "General"), "align": "left"}
            sheet.set_column(column, column, _WIDTHS.get(name, 8), book.add_format(style))
            marked = {"bg_color": "#FFF8DC", "border": 1, "border_color": "#DDDDDD"} if name in _TO_FILL else {}
            sheet.write_column(1, column, [row[column] for row in rows.rows], book.add_format(style | marked))
            if name in rules_of:
                last = len(rows.rows) or _BLANK_ROWS
                sheet.data_validation(1, column, last, column, rules_of[name] | {"error_type": "warning"})
