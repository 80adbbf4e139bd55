"""Writes docs/reference/tables.md from the comments in a warehouse."""

import tempfile
from pathlib import Path

from builders import CUP, ROOT, built

PAGE = ROOT / "docs" / "reference" / "tables.md"
INTRO = """# Tables

<!-- Written by tools/table_reference.py from the warehouse's comments. -->

This page describes every table and column of the warehouse. The [glossary](../glossary.md) explains the words, and the
[methods](../methods.md) explain how we estimate the adjusted figures.

- `season` is text, so write `season = '17'`.
- Rates, shares and probabilities run from 0 to 1. Edges use the same scale, so 0.05 is 5 points of win rate.
- A raw win rate is (wins + ties / 2) / games. It is null if there are no games.
- Ratings and statistics leave out byes, forfeits and games with a ringer.
- In a mirror game, both players have the same faction.
- A faction or a scenario is null where the raw files do not give it.
- Columns that end in `_low` and `_high` are the ends of a 95% interval. They are null if their figure is null. Raw
  rates have Wilson intervals.
- "Too few games" means fewer than 10, or games that cannot separate the figure from another effect, such as skill.

## Verdict codes

A verdict compares a figure with its neutral value. That is 50% for a win rate, 0 for an edge or a difference, 1 for
`skill_weight`, and the season's `start_rating` for a region's strength.

| Code | Meaning |
|---|---|
| `above`, `below` | The figure is flagged: its whole interval is above, or below, the neutral value. |
| `probably_above`, `probably_below` | The figure is not flagged, but `chance` is at least 0.9, or at most 0.1. |
| `no_edge` | The games show no clear difference from the neutral value. |
| `lottery_below` | `skill_weight` is flagged as below 1, and its interval reaches 0, so skill may not matter at all. |
| `too_few_games` | There is no figure, because there are too few games. |
| `cannot_tell` | There is no figure, because the games cannot separate it from another effect. |
| `not_recorded` | There is no figure, because no game says who had the first turn. |
| `too_common` | The unit has no edge, because nearly all of the faction's lists have it. |
| `never_alone` | The unit has no edge, because it nearly always appears together with another unit. |

## Macros

| Macro | Returns |
|---|---|
| `rankings_as_of(date)` | The table `rankings` as it was at the end of that day. |
| `faction_stats_where(…)`, `matchups_where(…)`, `scenario_stats_where(…)` | The table, from only the filtered games. |
| `faction_stats_where(by_parent := true, …)` | The table `parent_faction_stats`, from only the filtered games. |
| `results_where(…)`, `standings_where(…)` | The rows of `results` or `standings` that pass the filters. |
| `wilson(rate, games, side)` | One end of a 95% Wilson interval. `side` is -1 for the lower end, and 1 for the upper. |
| `score_of(op, against)` | 1 if `op` is more than `against`, 0.5 if they are equal, and 0 if it is less. |

In place of `…`, give any filters as named arguments, such as `kind := 'league'`. The filters are `kind`, `tier`,
`extra`, `region` (where the event was held), `since` and `until`.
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
