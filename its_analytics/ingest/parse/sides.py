"""Cells that name a side of a game, or say that it has only one."""

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import mapped, swap_sides
from its_analytics.ingest.recognise.questions import role_in, unknown_words
from its_analytics.ingest.schema import BOTH
from its_analytics.names.vocabulary import Aliases, is_word, meanings, phrase_key, plain_words, word_set
from its_analytics.text import fold


def _side_word(text: str, own_side: bool, column: str) -> int | None:
    """1 or 2 for a word that names a side, 0 for one that says there is none, and None for anything else."""
    if column == "winner" and own_side:
        return 1 if is_word(text, "win") else 2 if is_word(text, "loss") else None
    if column == "forfeit" and is_word(text, "both"):
        return BOTH
    key = phrase_key(text.removesuffix(".0").removesuffix(",0"))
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
    return _answer(text) if own_side else None


def _answer(text: str) -> int | None:
    """A form's "Me" or "My opponent did"."""
    tokens = [token for token in plain_words(text) if token not in word_set("asks_first") | word_set("win")]
    return None if unknown_words(tokens) else {"own": 1, "opponent": 2}.get(role_in(tokens) or "")


def _sole_winner(text: str, own_side: bool) -> int | None:
    """As `_side_word`, where nothing else gives the result: 0 is a draw."""
    if is_word(text, "draw") and not (own_side and fold(text) == "d"):  # which is also derrota and défaite
        return 0
    if not own_side:
        return _side_word(text, own_side, "winner")
    by_answer = 1 if is_word(text, "yes") else 2 if is_word(text, "no") else _answer(text)
    return _side_word(text, own_side, "winner") or by_answer


def _names_side(rows: pl.DataFrame, column: str, folded: dict[str, str], side: int) -> pl.Expr:
    """Whether the cell, of which `folded` holds every text, is that side's name or PIN."""
    matches = []
    for who in (f"player_{side}", f"pin_{side}"):
        names = {text: fold(text) for text in rows[who].drop_nulls().unique().to_list()}
        if not set(folded.values()).isdisjoint(names.values()):
            matches.append((mapped(who, names) == mapped(column, folded)).fill_null(False))
    return pl.any_horizontal(pl.lit(False), *matches)


def read_side(rows: pl.DataFrame, column: str, findings: Findings) -> pl.DataFrame:
    """Turns `first_turn`, `forfeit` or `winner` into 1, 2 or null. Each may be written as a side or as a player."""
    written = rows[column].drop_nulls().unique().to_list()
    canonical = set(written) <= ({"1", "2"} if column != "winner" else set())
    if canonical and not rows.select(pl.any_horizontal(pl.col("^(player|pin)_.$").is_in(["1", "2"])).any()).item():
        return rows.with_columns(pl.col(column).cast(pl.Int8))
    own, neutral = (
        mapped(column, {text: _side_word(text, own_side, column) for text in written}, pl.Int8)
        for own_side in (True, False)
    )
    counts = pl.col("by_winner") if column == "winner" else pl.lit(True)  # beside OP, `winner` is only checked
    if column == "winner":
        sole = (mapped(column, {text: _sole_winner(text, side) for text in written}, pl.Int8) for side in (True, False))
        own, neutral = (pl.when(counts).then(new).otherwise(old) for new, old in zip(sole, (own, neutral), strict=True))
    one, two = (_names_side(rows, column, {text: fold(text) for text in written}, side) for side in (1, 2))
    rows = rows.with_columns(
        word=pl.when("own_side").then(own).otherwise(neutral),
        person=pl.when(one & ~two).then(1).when(two & ~one).then(2).cast(pl.Int8),
    )
    unknown = counts & pl.col(column).is_not_null() & pl.col("word").is_null() & pl.col("person").is_null()
    code = "unknown_winner" if column == "winner" else "neither_player"
    findings.each(code, rows.filter(unknown), column=column, text=pl.col(column))
    # A player may be called "A" or "No", and then the name wins; but 1 and 2 are the canonical way to name a side.
    clash = pl.col(column).is_in(["1", "2"]) & (pl.col("word") != pl.col("person"))
    findings.each("side_or_player", rows.filter(clash), column=column, text=pl.col(column))
    chosen = pl.when(clash).then("word").otherwise(pl.coalesce("person", "word"))
    is_draw = counts if column == "winner" else pl.lit(False)
    return rows.with_columns(pl.when((chosen > 0) | is_draw).then(chosen).alias(column)).drop("word", "person")


def _says_bye(rows: pl.DataFrame, side: int, aliases: Aliases) -> pl.Expr:
    own = {fold(word) for word in aliases.get("bye", {})}
    who = pl.coalesce(f"player_{side}", f"pin_{side}")
    written = rows.select(who.drop_nulls().unique()).to_series().to_list()
    spellings = [text for text in written if is_word(text, "bye") or fold(text) in own]
    has_pin = pl.col(f"pin_{side}").str.contains("[1-9]").fill_null(False)  # someone whose nick is "Bye"
    return (who.is_in(spellings) & ~has_pin).fill_null(False)


def mark_byes(rows: pl.DataFrame, aliases: Aliases, findings: Findings) -> pl.DataFrame:
    """Adds `is_bye`, with the player on side 1, and refuses rows that lack a player."""
    rows = rows.with_columns(bye_1=_says_bye(rows, 1, aliases), bye_2=_says_bye(rows, 2, aliases))
    if rows["bye_1"].any():
        # A row of its own for the bye repeats a game of the sheet, or fills a final table.
        findings.each("no_result", rows.filter(pl.col("bye_1") & pl.col("is_placing")))
        rows = rows.filter(~(pl.col("bye_1") & pl.col("is_placing")))
        rows = swap_sides(rows.with_columns(swap=pl.col("bye_1")), pl.col("swap")).drop("swap")
    nobody = [pl.col(f"player_{side}").is_null() & pl.col(f"pin_{side}").is_null() for side in (1, 2)]
    lacking = pl.col("bye_1") | nobody[0] | (nobody[1] & ~pl.col("is_placing"))
    findings.each("no_player", rows.filter(lacking & findings.has_no_error()))
    blank = [
        pl.when(~pl.col(f"bye_{side}")).then(name).alias(name)
        for side in (1, 2)
        for name in (f"player_{side}", f"pin_{side}", f"faction_{side}", f"country_{side}")
    ]
    return rows.with_columns(*blank, is_bye=pl.col("bye_2")).drop("bye_1", "bye_2")
