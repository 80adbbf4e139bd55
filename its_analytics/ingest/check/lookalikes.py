"""Finds pairs of names that may be one player's.

Each name is turned into a few keys, and names that share a key are joined. So no name is compared with every other.
"""

import polars as pl

from its_analytics.text import fold

# The ways in which two names may be alike, the surest first.
LIKENESSES = ("spacing", "order", "nickname", "real_name", "typo", "remark", "shortened", "first_name")
_MOST_ALIKE = 6  # If more names than this share a key, they follow a naming scheme and are no slips.
_SHORTEST, _LONGEST = 3, 40  # Only names with so many letters are searched for typos.

# The ways to set off a part of a name, such as a nickname. Each pattern has one group, which is that part.
_SET_OFF_PATTERNS = (
    r"""["“”«»„]\s*(.+?)\s*["“”«»]""",
    r"\((.+?)\)",
    r"\[(.+?)\]",
    r"(?:^| )'(.+?)'(?: |$)",
    r" (?:aka|a\.k\.a\.?|alias|[-/|–]) (.+)",
)
_SET_OFF = "|".join(_SET_OFF_PATTERNS)
_TEXT, _WORDS = pl.col("text"), pl.col("words").list


def _words_in(text: pl.Expr) -> pl.Expr:
    return text.str.extract_all(r"[\p{L}\p{M}]+|\d+")


def _run_together(words: pl.Expr) -> pl.Expr:
    return words.list.join("")


def _keys(names: pl.DataFrame) -> pl.DataFrame:
    """Lists the other forms in which each name may be written, with the likeness that each form stands for."""

    def form(rows: pl.DataFrame, likeness: str, key: pl.Expr) -> pl.DataFrame:
        return rows.select("n", key=key, likeness=pl.lit(likeness))

    with_part = names.filter(_TEXT.str.contains(_SET_OFF))
    part = pl.coalesce(_TEXT.str.extract(_SET_OFF, group + 1) for group in range(len(_SET_OFF_PATTERNS)))
    without_part = _TEXT.str.replace_all(_SET_OFF, " ")
    has_real_name = _TEXT.str.contains(r"\(\p{L}[^)\d]* \p{L}[^)\d]*\)$")  # "Kaiser (Lucía López)", but not "Ash (TX)"
    of_several_words = names.filter(_WORDS.len() > 1)
    full_names = of_several_words.filter(~_TEXT.str.contains(r"\d"))
    first, second = _WORDS.first(), _WORDS.get(1)
    return pl.concat(
        [
            form(names, "spacing", _run_together(pl.col("words"))),
            form(with_part, "nickname", _run_together(_words_in(part))),
            form(with_part.filter(has_real_name), "real_name", _run_together(_words_in(without_part))),
            form(with_part, "remark", _run_together(_words_in(without_part))),
            form(full_names.filter(_WORDS.len() > 2), "shortened", first + second),
            form(full_names, "shortened", first.str.head(1) + " " + second),
            form(full_names, "shortened", first + " " + second.str.head(1)),
            form(full_names.filter(_TEXT.n_unique().over(first) == 1), "first_name", first),  # if nobody else has it
            # The sign keeps sorted words from matching a key of any other kind.
            form(of_several_words, "order", pl.lit("=") + _run_together(_WORDS.sort())),
        ]
    )


def _in_another_form(names: pl.DataFrame, keys: pl.DataFrame) -> pl.DataFrame:
    """Pairs two names if one of them, as a whole, is a form of the other."""
    of_two_words = names.filter(_WORDS.len() == 2).select("n", key=_WORDS.join(" "))  # such as "j garcia"
    whole = pl.concat([keys.filter(pl.col("likeness").is_in(["spacing", "order"])).drop("likeness"), of_two_words])
    whole = whole.filter(pl.len().over("key") <= _MOST_ALIKE, pl.col("key") != "")
    return keys.join(whole, on="key").select("n", "likeness", m="n_right")


def _equal_without_a_letter(keys: pl.Series) -> pl.DataFrame:
    """Gives the positions `one` and `other` of two keys that are equal once at most one letter is taken from each."""
    key = pl.col("key")
    numbered = keys.to_frame("key").with_row_index("one").lazy()
    variants = [numbered.select("one", key.hash())]
    longest = keys.to_frame("key").select(key.str.len_chars().max()).item() or 0
    for position in range(longest):
        is_letter = key.str.slice(position, 1) > "9"  # Names that differ in a digit are told apart on purpose.
        without_letter = key.str.head(position) + key.str.slice(position + 1)
        variants.append(numbered.filter(is_letter).select("one", key=without_letter.hash()))
    shared = pl.concat(variants).filter(pl.len().over("key").is_between(2, _MOST_ALIKE)).collect()
    pairs = shared.join(shared.rename({"one": "other"}), on="key")
    return pairs.filter(pl.col("one") < pl.col("other")).select("one", "other").unique()


def _one_slip_apart(names: pl.DataFrame, keys: pl.DataFrame) -> pl.DataFrame:
    """Pairs the names in which one letter is added or changed, or two neighbouring letters are swapped."""
    keys = keys.filter(
        pl.col("likeness").is_in(["spacing", "nickname"]), pl.col("key").str.len_chars().is_between(_SHORTEST, _LONGEST)
    )
    candidates = _equal_without_a_letter(keys["key"])
    one, other = keys[candidates["one"]], keys[candidates["other"]]
    pairs = one.select("n").with_columns(likeness=pl.lit("typo"), m=other["n"])
    if pairs.is_empty():
        return pairs

    from rapidfuzz.distance import OSA
    from rapidfuzz.process import cpdist

    slips = cpdist(one["key"].to_list(), other["key"].to_list(), scorer=OSA.distance, score_cutoff=1)
    are_both_nicknames = (one["likeness"] == "nickname") & (other["likeness"] == "nickname")
    # "Ana 2" and "Ana B" are told apart on purpose, so the names must differ in more than a number or an initial.
    unmarked = names["text"].str.replace_all(r"\d+|\b\w\b|\s", "")
    differ_in_a_word = unmarked.gather(one["n"]) != unmarked.gather(other["n"])
    are_both_short = (one["key"].str.len_chars() == _SHORTEST) & (other["key"].str.len_chars() == _SHORTEST)  # Tim, Tom
    return pairs.filter(pl.Series(slips == 1) & differ_in_a_word & ~are_both_nicknames & ~are_both_short)


def alike_names(written: pl.Series) -> pl.DataFrame:
    """Gives the positions `n` and `m` of each two alike names, and their `likeness` as an index of LIKENESSES."""
    names = pl.DataFrame({"text": list(map(fold, written))}, schema={"text": pl.String}).with_row_index("n")
    names = names.with_columns(words=_words_in(_TEXT))
    keys = _keys(names)
    pairs = pl.concat([_in_another_form(names, keys), _one_slip_apart(names, keys)])
    rank = pl.col("likeness").replace_strict(LIKENESSES, range(len(LIKENESSES)), return_dtype=pl.Int8)
    return pairs.filter(pl.col("n") != pl.col("m")).with_columns(rank)
