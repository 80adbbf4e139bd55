"""Writes docs/tables.md from the comments in a warehouse."""

import tempfile
from pathlib import Path

from builders import CUP, ROOT, built

PAGE = ROOT / "docs" / "tables.md"
INTRO = """# Tables

<!-- Written by tools/table_reference.py from the warehouse's comments. -->

`season` is text. Rates run from 0 to 1, and are null without games. A win rate is (wins + ties / 2) / games, without
byes and forfeits. Intervals are 95%.

## Macros

| Macro | Gives |
|---|---|
| `rankings_as_of(date)` | `rankings` as they stood at the end of that day |
| `faction_stats_where(…)`, `matchups_where(…)`, `scenario_stats_where(…)` | those tables, from the filtered games |
| `faction_stats_where(by_parent := true, …)` | the same by parent faction |
| `results_where(…)`, `standings_where(…)` | the filtered rows, for statistics of your own |
| `wilson(rate, games, side)` | the lower (-1) or upper (1) end of a Wilson interval |
| `score_of(op, against)` | 1, 0.5 or 0 |

The filters are named arguments, such as `kind := 'league'`: `kind`, `tier`, `extra`, `region` (where the event was
held), `since` and `until`.
"""


def reference(workspace):
    about = "SELECT table_name, comment FROM duckdb_tables() UNION ALL SELECT view_name, comment FROM duckdb_views()"
    comments, parts = dict(workspace.query(about).rows()), [INTRO]
    for name in workspace.tables():
        query = (
            "SELECT column_name, data_type, comment FROM duckdb_columns() WHERE table_name = ? ORDER BY column_index"
        )
        lines = [
            f"| `{column}` | {kind.lower()} | " + comment.replace("|", "\\|") + " |"
            for column, kind, comment in workspace.query(query, [name]).rows()
        ]
        parts.append(
            "\n".join([f"## {name}", "", comments[name], "", "| Column | Type | Holds |", "|---|---|---|", *lines, ""])
        )
    return "\n".join(parts)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        PAGE.write_text(reference(built(Path(folder), {"a.csv": CUP})), encoding="utf-8")
