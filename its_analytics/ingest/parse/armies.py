"""Reads Army codes and links, and assigns columns such as "Winning faction" to a side."""

import re
from collections.abc import Collection

import polars as pl

from its_analytics.ingest.army_lists import key_of_code, key_of_name
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import mapped
from its_analytics.ingest.schema import BY_OUTCOME, quantity_of
from its_analytics.names.army_codes import decode, lists_in, looks_like_a_code, pieces_of
from its_analytics.names.factions import army_of_code

_LONG_WORD = 20


def assign_by_outcome(rows: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    """Gives a column such as "Winning faction" to the side that won. In a draw, only equal cells can be placed."""
    lead = pl.col("op_1") - pl.col("op_2")
    by_op = pl.when(lead > 0).then(1).when(lead < 0).then(2).when(lead == 0).then(0)
    winner = pl.when("is_bye").then(1).otherwise(pl.coalesce(by_op, "winner"))
    pairs = list(zip(BY_OUTCOME[::2], BY_OUTCOME[1::2], strict=True))
    for won, lost in reversed(pairs):  # scores first, as they say who won
        if rows[won].null_count() == rows[lost].null_count() == rows.height:
            continue
        name = quantity_of(won)
        side = pl.when(winner > 0).then(winner).when(pl.col(won) == pl.col(lost)).then(1)
        written = pl.col(won).is_not_null() | pl.col(lost).is_not_null()
        lacking = pl.col(f"{name}_1").is_null() | pl.col(f"{name}_2").is_null()
        findings.each("no_winner", rows.filter(side.is_null() & written & lacking), quantity=name)
        rows = rows.with_columns(
            pl.col(f"{name}_{own}").fill_null(pl.when(side == own).then(won).when(side == 3 - own).then(lost))
            for own in (1, 2)
        )
    return rows


def _keys_in(text: str, named: Collection[str]) -> tuple[list[str], bool]:
    """The keys of a cell's lists, and whether all of it could be read. A name may itself have spaces or commas."""
    for names in ([text], re.split("[|;,]", text), pieces_of(text)):
        if all(key in named for key in map(key_of_name, names)):
            return sorted(set(map(key_of_name, names))), True
    codes = [decode(piece) for piece in pieces_of(text)]
    # A short word beside a code, as in "List 1:", is no damaged code.
    is_whole = any(codes) and all(
        code.groups if code else len(piece) < _LONG_WORD for code, piece in zip(codes, pieces_of(text), strict=True)
    )
    return sorted({key_of_code(code) for code in codes if code and code.groups}), is_whole


def read_army_codes(rows: pl.DataFrame, named: Collection[str], findings: Findings) -> pl.DataFrame:
    """Replaces `army` with the code's faction, which also fills a blank `faction`. A code may be in either column.

    `lists` gets the keys of the side's lists, a line for each. `named` holds the keys of lists.csv.
    """
    for side in (1, 2):
        faction, army = f"faction_{side}", f"army_{side}"
        texts = pl.concat([rows[faction].unique(), rows[army].unique()]).drop_nulls().to_list()
        armies = {text: name for text in texts if key_of_name(text) not in named and (name := army_of_code(text))}
        points = {text: max(each.points for each in lists_in(text)) for text in armies}
        # A damaged code must not become the name of an unknown faction, which would publish it.
        codes = [text for text in rows[faction].drop_nulls().unique() if text in armies or looks_like_a_code(text)]
        is_code = pl.col(faction).is_in(codes).fill_null(False)
        cell = pl.coalesce(army, pl.when(is_code).then(faction))
        cells = rows.select("at", text=cell).drop_nulls().unique("text", keep="first", maintain_order=True)
        found = {text: _keys_in(text, named) for text in cells["text"]}
        unread = [text for text, (_, is_whole) in found.items() if not is_whole]
        findings.each("bad_army_code", cells.filter(pl.col("text").is_in(unread)), side=side)
        keys = {text: "\n".join(keys) for text, (keys, _) in found.items() if keys}
        own = pl.coalesce(mapped(faction, armies), pl.when(~is_code).then(faction), mapped(army, armies))
        rows = rows.with_columns(
            *([own.alias(faction)] if armies or codes else []),
            mapped(army, armies),
            pl.coalesce(mapped(name, points, pl.Int32) for name in (army, faction)).alias(f"list_points_{side}"),
            pl.coalesce(mapped(name, keys) for name in (army, faction)).alias(f"lists_{side}"),
        )
    return rows
