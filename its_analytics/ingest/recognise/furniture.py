"""What people put between their rows: headings, totals, notes, and values written once for a block."""

import polars as pl

from its_analytics.ingest.findings import SHEET_OF, Log
from its_analytics.ingest.recognise.header_row import Table
from its_analytics.ingest.recognise.header_words import split_round
from its_analytics.ingest.recognise.plan import Plan
from its_analytics.names.vocabulary import is_word, plain_words

_BLOCKS = ("event", "date", "round", "scenario")


def heading_round(text: str) -> int | None:
    """The round of a heading or sheet name such as "Ronda 2" or "Round 2 - Supplies"."""
    number, rest = split_round(plain_words(text))
    return number if split_round(rest)[0] is None else None


def drop_furniture(frame: pl.DataFrame, tables: list[Table], plan: Plan, log: Log) -> pl.DataFrame:
    """Removes rows that are no results. Adds `heading`: the round that the sheet or a heading gives each row."""
    position = {name: str(i) for (name, number), i in plan.fields if not number}
    named = [
        pl.any_horizontal(
            pl.lit(False), *(pl.col(str(i)).is_not_null() for (name, _), i in plan.fields if name in side)
        )
        for side in (("player_1", "pin_1"), ("player_2", "pin_2", "table"))
    ]
    if plan.layout == "final table":
        named[1] = (
            pl.col(position["place"]).str.contains(r"\d").fill_null(False) if "place" in position else pl.lit(False)
        )
    scored = pl.any_horizontal(
        pl.lit(False), *(pl.col(str(i)).is_not_null() for (n, _), i in plan.fields if n[:3] in ("op_", "tp_"))
    )
    odd = frame.with_columns(anyone=named[0] | named[1], scored=scored).filter(~(named[0] & named[1]))

    dropped, headings = [], {table.at: table.round for table in tables}
    carried = [position[name] for name in _BLOCKS if name in position]
    for row in odd.iter_rows(named=True):
        texts = [
            row["first"],
            *(row[position[name]] for name in ("player_1", "player_2") if name in position),
        ]
        number = heading_round(row["first"]) if row["cells"] <= 2 and not row["scored"] else None
        if number is not None:
            headings[row["at"]] = number
        elif any(text and is_word(text.split()[0], "total") and len(text.split()) < 3 for text in texts):
            pass
        elif not row["anyone"] and not row["scored"]:
            if any(row[column] for column in carried) and row["cells"] > 1:
                continue  # an empty line of a form, which may still open a block
        elif row["cells"] > 1:
            continue
        else:
            log.each(
                pl.DataFrame([row]),
                "warning",
                "stray_cell",
                'The row holds only "{first}", and is passed over.',
                "",
                "first",
            )
        dropped.append(row["at"])

    frame = frame.filter(~pl.col("at").is_in(dropped)) if dropped else frame
    if all(number is None for number in headings.values()):
        return frame.with_columns(heading=pl.lit(None, pl.String))
    marks = pl.DataFrame({"at": list(headings), "heading": list(headings.values())}).sort("at")
    return frame.sort("at").join_asof(marks.cast({"heading": pl.String}), on="at")


def fill_down(frame: pl.DataFrame, plan: Plan, log: Log) -> pl.DataFrame:
    """Fills an event, date, round or scenario that is written on the first row of every block, and only there."""
    columns = {name: str(i) for name in _BLOCKS for (field, number), i in plan.fields if field == name and not number}
    gaps = [name for name, column in columns.items() if 0 < frame[column].null_count() < frame.height]
    if not gaps:
        return frame
    frame = frame.with_columns(sheet=SHEET_OF)
    changes = [
        pl.col(c).forward_fill().ne_missing(pl.col(c).forward_fill().shift()) for c in (*columns.values(), "heading")
    ]
    frame = frame.with_columns(opens=pl.any_horizontal(*changes, pl.int_range(pl.len()) == 0).over("sheet"))
    for name in gaps:
        cell = pl.col(columns[name])
        within = ["sheet", *([columns["event"]] if name != "event" and "event" in columns else [])]
        if name == "scenario":
            # Scenarios are often simply not known, so only the other columns can say where a block starts.
            others = [
                pl.col(c).ne_missing(pl.col(c).shift())
                for c in ("sheet", "heading", *columns.values())
                if c != columns[name]
            ]
            rounds = ["round" in columns, frame["heading"].is_not_null().any()]
            starts = (
                pl.any_horizontal(others)
                if any(rounds)
                else _full_rounds(frame, plan, cell, within) | pl.any_horizontal(others)
            )
            frame = frame.with_columns(blocks=cell.is_not_null() == starts).with_columns(
                pl.col("blocks").all().over("sheet")
            )
        else:
            repeated = (cell.is_not_null() & cell.shift().is_not_null() & ~pl.col("opens")).any()
            frame = frame.with_columns(blocks=(cell.first().is_not_null().over(within) & ~repeated.over("sheet")))
        frame = frame.with_columns(
            pl.when("blocks").then(cell.forward_fill().over(within)).otherwise(cell).alias(columns[name])
        )
        if name == "event":
            blank = frame.filter(cell.is_null() & cell.is_not_null().any().over("sheet"))
            message = "The event is blank, unlike in other rows, so the row goes to an event named after the file."
            log.each(blank, "warning", "blank_event", message, "Write the event's name.")
    return frame.drop("sheet", "opens", "blocks")


def _full_rounds(frame: pl.DataFrame, plan: Plan, scenario: pl.Expr, within: list[str]) -> pl.Expr:
    """Where no rounds are written: the rows with a scenario, if each opens a block in which everyone plays once."""
    sides = [next((str(i) for (n, _), i in plan.fields if n in (f"player_{s}", f"pin_{s}")), None) for s in (1, 2)]
    if None in sides:
        return pl.lit(False)
    people = pl.col(str(sides[0])).append(pl.col(str(sides[1]))).n_unique()
    blocks = frame.with_columns(block=scenario.is_not_null().cum_sum(), everyone=people.over(within))
    full = (people == 2 * pl.len()) & (people >= pl.col("everyone").first() - 1) & (pl.len() > 1)
    return scenario.is_not_null() & pl.lit(blocks.select(full.over(*within, "block")).to_series())
