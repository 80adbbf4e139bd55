"""Pairs of names that may be one player's. All by joins on what they share, so that many names cost no n²."""

import polars as pl

from its_analytics.text import fold

# How a pair is alike, the surest first.
LIKENESSES = ("spacing", "order", "nickname", "typo", "remark", "shortened")
_CROWD = 6  # more players than this with one form of name are a naming scheme, and no slips
_LENGTHS = range(4, 41)
_INNER = (
    r"""["“”«»„]\s*(.+?)\s*["“”«»]|\((.+?)\)|\[(.+?)\]|(?:^| )'(.+?)'(?: |$)| (?:aka|a\.k\.a\.?|alias|[-/|–]) (.+)"""
)
_WORDS = pl.col("words").list


def _words(text: pl.Expr) -> pl.Expr:
    return text.str.extract_all(r"[\p{L}\p{M}]+|\d+")


def _key(words: pl.Expr) -> pl.Expr:
    return words.list.join("")


def _forms(names: pl.DataFrame) -> pl.DataFrame:
    """Each name's other forms, any of which somebody else may be written as."""
    text, words = pl.col("text"), pl.col("words")
    marked = names.filter(text.str.contains(_INNER))
    inner = pl.coalesce(text.str.extract(_INNER, group) for group in range(1, 6))
    spaced = names.filter(_WORDS.len() > 1, ~text.str.contains(r"\d"))
    first, second = _WORDS.first(), _WORDS.get(1)
    forms = [
        (names, "spacing", pl.col("key")),
        (marked, "nickname", _key(_words(inner))),
        (marked, "remark", _key(_words(text.str.replace_all(_INNER, " ")))),
        (spaced.filter(_WORDS.len() > 2), "shortened", first + second),
        (spaced, "shortened", first.str.head(1) + " " + second),
        (spaced, "shortened", first + " " + second.str.head(1)),
        (names.filter(_WORDS.len() > 1), "order", pl.lit("=") + _key(words.list.sort())),
    ]
    return pl.concat(rows.select("n", key=key, likeness=pl.lit(likeness)) for rows, likeness, key in forms)


def _uncrowded(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.filter(pl.len().over("key") <= _CROWD)


def _in_another_form(names: pl.DataFrame, forms: pl.DataFrame) -> pl.DataFrame:
    initials = names.filter(_WORDS.len() == 2).select("n", key=_WORDS.join(" "))
    whole = forms.filter(pl.col("likeness").is_in(["spacing", "order"])).drop("likeness")
    pairs = forms.join(_uncrowded(pl.concat([whole, initials])), on="key")
    return pairs.filter(pl.col("key") != "").select("n", "likeness", m="n_right")


def _one_slip_apart(names: pl.DataFrame, forms: pl.DataFrame) -> pl.DataFrame:
    """A letter added, changed or swapped: such names agree once a letter is taken from each."""
    keys = forms.filter(pl.col("likeness").is_in(["spacing", "nickname"]))
    keys = keys.filter(pl.col("key").str.len_chars().is_between(_LENGTHS[0], _LENGTHS[-1])).with_row_index("i")
    key, longest = pl.col("key"), keys.select(pl.col("key").str.len_chars().max()).item() or 0
    cuts = [
        keys.lazy()
        .filter(key.str.slice(cut, 1) > "9")
        .select("i", key=(key.str.head(cut) + key.str.slice(cut + 1)).hash())
        for cut in range(longest)
    ]
    variants = pl.concat([keys.lazy().select("i", key=key.hash()), *cuts])
    shared = variants.filter(pl.len().over("key").is_between(2, _CROWD)).collect()
    pairs = shared.join(shared, on="key").filter(pl.col("i") < pl.col("i_right")).select("i", "i_right").unique()
    one, other = keys[pairs["i"]], keys[pairs["i_right"]]
    if pairs.is_empty():
        return pl.DataFrame({"n": one["n"], "likeness": one["likeness"], "m": other["n"]})

    from rapidfuzz.distance import OSA
    from rapidfuzz.process import cpdist

    slips = cpdist(one["key"].to_list(), other["key"].to_list(), scorer=OSA.distance, score_cutoff=1) == 1
    plain = names["text"].str.replace_all(r"\d+|\b\w\b|\s", "")  # "Ana 2" and "Ana B" are told apart on purpose
    whole = (one["likeness"] == "spacing") | (other["likeness"] == "spacing")
    found = pl.DataFrame({"n": one["n"], "likeness": "typo", "m": other["n"]})
    return found.filter(pl.Series(slips) & whole & (plain.gather(one["n"]) != plain.gather(other["n"])))


def alike_names(written: pl.Series) -> pl.DataFrame:
    """The positions `n` and `m` of two of the names, and their `likeness`: an index of LIKENESSES."""
    names = pl.DataFrame({"text": list(map(fold, written))}, schema={"text": pl.String}).with_row_index("n")
    names = names.with_columns(words=_words(pl.col("text"))).with_columns(key=_key(pl.col("words")))
    forms = _forms(names)
    pairs = pl.concat([_in_another_form(names, forms), _one_slip_apart(names, forms)]).filter(
        pl.col("n") != pl.col("m")
    )
    return pairs.with_columns(
        pl.col("likeness").replace_strict(LIKENESSES, range(len(LIKENESSES)), return_dtype=pl.Int8)
    )
