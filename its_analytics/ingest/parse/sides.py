"""Cells that name a side of a game, or say that it has only one."""

from collections.abc import Callable

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import look_up, mapped, swap_sides
from its_analytics.ingest.recognise.questions import role_in, unknown_words
from its_analytics.ingest.schema import BOTH
from its_analytics.ingest.sources import SHEET_OF
from its_analytics.names.outcomes import DRAW, LOSS, WIN, outcomes
from its_analytics.names.vocabulary import Aliases, is_word, meanings, phrase_key, plain_words, word_set
from its_analytics.text import fold

NEITHER = 0  # as a `winner`, a draw


def _numbered_side(key: str) -> int | None:
    """Reads the side from words such as "2", "B", "Player 1" and "Home"."""
    sides = meanings("side") | {"1": "1", "2": "2"}
    without_player = [key.removeprefix(word) for word, side in sides.items() if side == "player"]
    return next((int(sides[word]) for word in (key, *without_player) if sides.get(word) in ("1", "2")), None)


def _side_in_answer(text: str) -> int | None:
    """A form's answer, such as "Me" or "My opponent did"."""
    tokens = [token for token in plain_words(text) if token not in word_set("asks_first") | word_set("win")]
    return None if unknown_words(tokens) else {"own": 1, "opponent": 2}.get(role_in(tokens) or "")


def _side_word(text: str, own_side: bool, column: str) -> int | None:
    """The side that a word names. With `own_side`, the row is written from the side of its first player."""
    if column == "winner" and own_side:
        return next((side for side, word in ((1, "win"), (2, "loss")) if is_word(text, word)), None)
    if column == "forfeit" and is_word(text, "both"):
        return BOTH
    key = phrase_key(text.removesuffix(".0").removesuffix(",0"))
    if side := _numbered_side(key):
        return side
    meant = meanings("side").get(key)
    if own_side and (meant in ("own", "player") or is_word(text, "yes") or is_word(text, "first")):
        return 1
    if own_side and (meant == "opponent" or is_word(text, "second")):
        return 2
    if is_word(text, "no") or key == "0":
        return 2 if own_side and column == "first_turn" else NEITHER
    return _side_in_answer(text) if own_side else None


def _sole_winner(text: str, own_side: bool) -> int | None:
    """Works like `_side_word`, for a sheet in which only this column gives the result."""
    is_also_no = own_side and fold(text) in ("d", "n")  # derrota, défaite; no, non
    if is_word(text, "draw") and not is_also_no:
        return NEITHER
    if not own_side and is_word(text, "no") and text != "0":  # FALSE may answer "Did the first player win?"
        return None
    side = _side_word(text, own_side, "winner")
    if side or not own_side:
        return side
    if is_word(text, "yes"):
        return 1
    return 2 if is_word(text, "no") else _side_in_answer(text)


def _names_side(rows: pl.DataFrame, column: str, folded: dict[str, str], side: int) -> pl.Expr:
    """Whether the cell holds that side's name or PIN. `folded` maps each text of the column to its folded form."""
    matches = []
    for who in (f"player_{side}", f"pin_{side}"):
        names = {text: fold(text) for text in rows[who].drop_nulls().unique().to_list()}
        if not set(folded.values()).isdisjoint(names.values()):
            matches.append((mapped(who, names) == mapped(column, folded)).fill_null(False))
    return pl.any_horizontal(pl.lit(False), *matches)


def _by_word(column: str, texts: list[str], read: Callable[[str, bool], int | None]) -> pl.Expr:
    own = mapped(column, {text: read(text, True) for text in texts}, pl.Int8)
    neutral = mapped(column, {text: read(text, False) for text in texts}, pl.Int8)
    return pl.when("own_side").then(own).otherwise(neutral)


def _is_canonical(rows: pl.DataFrame, column: str, texts: list[str]) -> bool:
    """Whether the column holds nothing but 1 and 2, and those are nobody's name."""
    if not set(texts) <= {"1", "2"} or (texts and column == "winner"):
        return False
    return not rows.select(pl.any_horizontal(pl.col("^(player|pin)_.$").is_in(["1", "2"])).any()).item()


def read_side(rows: pl.DataFrame, column: str, findings: Findings) -> pl.DataFrame:
    """Turns `first_turn`, `forfeit` or `winner` into 1, 2 or null. Each may be written as a side or as a player."""
    texts = rows[column].drop_nulls().unique().to_list()
    if _is_canonical(rows, column, texts):
        return rows.with_columns(pl.col(column).cast(pl.Int8))
    word = _by_word(column, texts, lambda text, own_side: _side_word(text, own_side, column))
    must_be_read, may_be_draw = pl.lit(True), pl.lit(False)
    if column == "winner":  # beside OP, it is only checked
        must_be_read = may_be_draw = pl.col("by_winner")
        word = pl.when("by_winner").then(_by_word(column, texts, _sole_winner)).otherwise(word)
    one, two = (_names_side(rows, column, {text: fold(text) for text in texts}, side) for side in (1, 2))
    rows = rows.with_columns(word=word, person=pl.when(one & ~two).then(1).when(two & ~one).then(2).cast(pl.Int8))

    unread = must_be_read & pl.col(column).is_not_null() & pl.col("word").is_null() & pl.col("person").is_null()
    why = "no_winner" if column == "winner" else "neither_player"
    findings.each("bad_value", rows.filter(unread), why=why, column=column, quantity=column, text=pl.col(column))
    # A player may be called "A" or "No", and then the name wins; but 1 and 2 are the canonical way to name a side.
    clash = pl.col(column).is_in(["1", "2"]) & (pl.col("word") != pl.col("person"))
    code = "side_or_player" if column == "first_turn" else "result_side_or_player"
    findings.each(code, rows.filter(clash), column=column, text=pl.col(column))
    side = pl.when(clash).then("word").otherwise(pl.coalesce("person", "word"))
    return rows.with_columns(pl.when((side != NEITHER) | may_be_draw).then(side).alias(column)).drop("word", "person")


def read_results(rows: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    """Turns the first player's `result` into `winner`. A sheet's other cells tell whether D is a draw or a defeat."""
    if rows["result"].null_count() == rows.height:
        return rows
    rows = rows.with_columns(sheet=SHEET_OF)
    columns = rows.drop_nulls("result").group_by("sheet").agg(pl.col("result").unique())
    sides = {WIN: 1, DRAW: NEITHER, LOSS: 2, None: None}
    table = [(sheet, text, sides[score]) for sheet, texts in columns.rows() for text, score in outcomes(texts).items()]
    schema = {"sheet": pl.Int64, "result": pl.String, "side": pl.Int8}
    rows = look_up(rows, pl.DataFrame(table, schema=schema, orient="row"), "sheet", "result")
    unread = rows.filter(pl.col("result").is_not_null(), pl.col("side").is_null(), "by_winner", ~pl.col("is_bye"))
    is_d = pl.col("result").str.to_lowercase() == "d"
    about = {"column": "result", "quantity": "result", "text": pl.col("result")}
    findings.each("bad_value", unread.filter(is_d), why="draw_or_defeat", **about)
    findings.each("bad_value", unread.filter(~is_d), why="no_outcome", **about)
    return rows.with_columns(winner=pl.coalesce("side", "winner")).drop("sheet", "side")


def refuse_ones_and_noughts(rows: pl.DataFrame, is_stated: pl.Expr, findings: Findings) -> None:
    """A `winner` column of only 0 and 1 is ambiguous: 0 could mean a draw, a loss, or the first player."""
    if rows["winner"].null_count() == rows.height:
        return
    figure = pl.col("winner").str.strip_suffix(".0")
    is_ambiguous = figure.is_in(["0", "1"]).all() & (figure == "0").any()
    unstated = rows.filter("by_winner", ~pl.col("own_side"), ~is_stated).drop_nulls("winner")
    sheets = unstated.group_by(sheet=SHEET_OF)
    findings.each("ambiguous_winner", sheets.agg(pl.min("at"), ambiguous=is_ambiguous).filter("ambiguous"))


def refuse_turns_of_ones_and_noughts(rows: pl.DataFrame, findings: Findings) -> None:
    """A `first_turn` column of only 0 and 1 is ambiguous: 0 could mean either player."""
    if rows["first_turn"].null_count() == rows.height:
        return
    figure = pl.col("first_turn").str.strip_suffix(".0")
    is_ambiguous = figure.is_in(["0", "1"]).all() & (figure.n_unique() == 2)
    turns = rows.select("at", "first_turn", "own_side").filter(~pl.col("own_side")).drop_nulls()
    sheets = turns.group_by(sheet=SHEET_OF)
    findings.each("ambiguous_turn", sheets.agg(pl.min("at"), ambiguous=is_ambiguous).filter("ambiguous"))


def _says_bye(rows: pl.DataFrame, side: int, aliases: Aliases) -> pl.Expr:
    own = {fold(word) for word in aliases.get("bye", {})}
    has_pin = pl.col(f"pin_{side}").str.contains("[1-9]").fill_null(False)  # someone whose nick is "Bye"
    who = pl.when(~has_pin).then(pl.coalesce(f"player_{side}", f"pin_{side}"))
    written = rows.select(who.drop_nulls().unique()).to_series().to_list()
    spellings = [text for text in written if is_word(text.rstrip("0123456789 #"), "bye") or fold(text) in own]
    return who.is_in(spellings).fill_null(False)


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
