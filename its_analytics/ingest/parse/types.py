"""Columns of text to typed columns."""

from collections.abc import Callable
from functools import partial
from typing import Any

import polars as pl

from its_analytics.errors import Problem
from its_analytics.ingest.findings import Log
from its_analytics.ingest.frames import mapped, swap_sides
from its_analytics.ingest.parse import values
from its_analytics.ingest.parse.dates import DateOrder, read_dates
from its_analytics.ingest.parse.values import BadValue
from its_analytics.names.vocabulary import Aliases, is_word, meanings, phrase
from its_analytics.rules.load import Rules
from its_analytics.text import fold, term

Parser = Callable[[str], Any]


def _season(rules: Rules, text: str) -> str:
    if season := rules.named(text):
        return season.id
    raise BadValue("is not known", f"The seasons are {', '.join(rules.seasons)}; data/raw/seasons/ID.toml adds one.")


def _convert(
    rows: pl.DataFrame, column: str, parse: Parser, dtype: type[pl.DataType], own: dict[str, str], log: Log
) -> pl.Expr:
    good, bad = {}, {}
    for text in rows[column].drop_nulls().unique().to_list():
        try:
            meant = own.get(term(text), text) if own else text
            good[text] = parse(meant if parse in (values.name, values.pin) else values.plain_number(meant))
        except BadValue as fault:
            bad[text] = fault
    if bad:
        faulty = rows.filter(pl.col(column).is_in(list(bad)))
        lenient = parse is values.country  # a country moves no rating, so it does not stop a build
        for at, text in (
            (faulty.unique(column, keep="first", maintain_order=True) if lenient else faulty)
            .select("at", column)
            .iter_rows()
        ):
            message = f'{column} "{text}" {bad[text].fault}{", and is left blank" if lenient else ""}.'
            code = f"bad_{column.rstrip('_12')}"
            log.add(at, Problem("warning" if lenient else "error", code, message, bad[text].fix, value=text))
    if dtype is pl.String and not bad and all(text == value for text, value in good.items()):
        return pl.col(column)
    return mapped(column, good, dtype)


def type_columns(rows: pl.DataFrame, rules: Rules, aliases: Aliases, order: DateOrder | None, log: Log) -> pl.DataFrame:
    parsers: dict[str, tuple[Parser, type[pl.DataType]]] = {
        "event": (values.name, pl.String),
        "season": (partial(_season, rules), pl.String),
        "kind": (partial(values.choice, "kind"), pl.String),
        "points": (values.army_points, pl.Int32),
        "tier": (partial(values.choice, "tier"), pl.String),
        "country": (values.country, pl.String),
        "k": (values.k_factor, pl.Float64),
        "rounds": (values.positive, pl.Int32),
        "round": (values.round_number, pl.Int32),
        "place": (values.place, pl.Int32),
        "player": (values.name, pl.String),
        "pin": (values.pin, pl.String),
        "op": (values.small, pl.Int32),
        "vp": (values.whole, pl.Int32),
        "tp": (values.small, pl.Int32),
        "anonymous": (values.yes_or_no, pl.Boolean),
    }
    typed = []
    for column in rows.columns:
        if (quantity := column.rstrip("_12")) in parsers:
            own = {} if quantity == "player" else {term(a): name for a, name in aliases.get(quantity, {}).items()}
            typed.append(_convert(rows, column, *parsers[quantity], own, log))
    rows = rows.with_columns(typed)
    return read_dates(rows, order, log) if "date" in rows.columns else rows


def _side_word(text: str, own_side: bool, column: str) -> int | None:
    """1 or 2 for a word that names a side, 0 for one that says there is none, and None for anything else."""
    if column == "winner" and own_side:
        return 1 if is_word(text, "win") else 2 if is_word(text, "loss") else None
    key = phrase(text.removesuffix(".0").removesuffix(",0"))
    sides = meanings("side") | {"1": "1", "2": "2"}
    bare = [key.removeprefix(word) for word, side in sides.items() if side == "player"]
    meant = next((sides[word] for word in (key, *bare) if sides.get(word, "player") != "player"), None)
    if meant in ("1", "2"):
        return int(meant)
    if own_side and (meant == "own" or sides.get(key) == "player" or is_word(text, "yes") or is_word(text, "first")):
        return 1
    if own_side and (meant == "opponent" or is_word(text, "second")):
        return 2
    if is_word(text, "no") or key == "0":
        return 2 if own_side and column == "first_turn" else 0
    return None


def read_side(rows: pl.DataFrame, column: str, log: Log) -> pl.DataFrame:
    """Turns `first_turn`, `forfeit` or `winner` into 1, 2 or null. Each may be written as a side or as a player."""
    written = rows[column].drop_nulls().unique().to_list()
    canonical = set(written) <= ({"1", "2"} if column != "winner" else set())
    if canonical and not rows.select(pl.any_horizontal(pl.col("^(player|pin)_.$").is_in(["1", "2"])).any()).item():
        return rows.with_columns(pl.col(column).cast(pl.Int8))
    as_word = [
        mapped(column, {text: _side_word(text, own, column) for text in written}, pl.Int8) for own in (True, False)
    ]
    folded = {text: fold(text) for text in written}
    is_side = []
    for side in (1, 2):
        matches = []
        for who in (f"player_{side}", f"pin_{side}"):
            names = {text: fold(text) for text in rows[who].drop_nulls().unique().to_list()}
            if not set(folded.values()).isdisjoint(names.values()):
                matches.append((mapped(who, names) == mapped(column, folded)).fill_null(False))
        is_side.append(pl.any_horizontal(pl.lit(False), *matches))
    rows = rows.with_columns(
        word=pl.when("own_side").then(as_word[0]).otherwise(as_word[1]),
        person=pl.when(is_side[0] & ~is_side[1]).then(1).when(is_side[1] & ~is_side[0]).then(2).cast(pl.Int8),
    )
    # A player may be called "A" or "No", and then the name wins; but 1 and 2 are the canonical way to name a side.
    clash = pl.col(column).is_in(["1", "2"]) & (pl.col("word") != pl.col("person"))
    unknown = pl.col(column).is_not_null() & pl.col("word").is_null() & pl.col("person").is_null()
    unknown &= pl.lit(column != "winner")  # which is only checked, and also holds draws and scores
    fix = "Write 1 or 2, or the player's name as it stands in that row."
    log.each(
        rows.filter(unknown),
        "error",
        f"bad_{column}",
        f'{column} "{{{column}}}" is neither player of the row.',
        fix,
        column,
    )
    log.each(
        rows.filter(clash),
        "warning",
        f"doubtful_{column}",
        f'{column} "{{{column}}}" is read as a side, though it also names the other player.',
        "",
        column,
    )
    chosen = pl.when(clash).then("word").otherwise(pl.coalesce("person", "word"))
    return rows.with_columns(pl.when(chosen > 0).then(chosen).alias(column)).drop("word", "person")


def mark_byes(rows: pl.DataFrame, aliases: Aliases, log: Log) -> pl.DataFrame:
    """Adds `is_bye`, with the player on side 1, and refuses rows that lack a player."""
    own = {fold(word) for word in aliases.get("bye", {})}
    bye = []
    for side in (1, 2):
        who, pin = pl.coalesce(f"player_{side}", f"pin_{side}"), pl.col(f"pin_{side}")
        spellings = [
            text
            for text in rows.select(who.drop_nulls().unique()).to_series().to_list()
            if is_word(text, "bye") or fold(text) in own
        ]
        has_pin = pin.str.contains("[1-9]").fill_null(False)  # someone whose nick is "Bye"
        bye.append((who.is_in(spellings) & ~has_pin).fill_null(False))
    rows = rows.with_columns(bye_1=bye[0], bye_2=bye[1])
    if rows["bye_1"].any():
        # A row of its own for the bye repeats a game of the sheet, or fills a final table.
        rows = rows.filter(~(pl.col("bye_1") & pl.col("is_placing")))
        rows = swap_sides(rows.with_columns(swap=pl.col("bye_1")), pl.col("swap")).drop("swap")
    nobody = [pl.col(f"player_{side}").is_null() & pl.col(f"pin_{side}").is_null() for side in (1, 2)]
    lacking = pl.col("bye_1") | nobody[0] | (nobody[1] & ~pl.col("is_placing"))
    fix = "Write both players' names or PINs. For a bye, write BYE as the opponent."
    log.each(rows.filter(lacking & log.sound()), "error", "no_player", "A player is missing.", fix)
    blank = [
        pl.when(~pl.col(f"bye_{side}")).then(name).alias(name)
        for side in (1, 2)
        for name in (f"player_{side}", f"pin_{side}", f"faction_{side}", f"country_{side}")
    ]
    return rows.with_columns(*blank, is_bye=pl.col("bye_2")).drop("bye_1", "bye_2")
