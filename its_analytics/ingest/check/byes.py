"""An opponent such as "Ghost", "No show" or "---" may be a player, or may stand for a bye."""

import re

import polars as pl

from its_analytics.ingest.frames import both_sides
from its_analytics.ingest.identify.matcher import RulingMatcher
from its_analytics.ingest.rulings import BYE, Doubt, Ruling
from its_analytics.names.players import NAME_ID
from its_analytics.names.vocabulary import is_word
from its_analytics.text import words

_ONLY_SIGNS = re.compile(r"[-–—_*?./\\=# ]+")


def _may_be_bye(name: str) -> bool:
    is_placeholder = is_word(name.rstrip("0123456789 #"), "maybe_bye") or _ONLY_SIGNS.fullmatch(name)
    return bool(is_placeholder) or "bye" in words(name)


def doubt_byes(games: pl.DataFrame, matcher: RulingMatcher) -> None:
    """Somebody with a PIN is a player, whatever their name is."""
    seats = both_sides(games, "id", "player", shared=("at",)).filter(pl.col("id").str.starts_with(NAME_ID))
    names = [name for name in seats["player"].drop_nulls().unique() if _may_be_bye(name)]
    uses = seats.filter(pl.col("player").is_in(names)).group_by("player").agg(pl.col("at").unique().sort())
    for name, addresses in uses.sort("player").iter_rows():
        is_bye = Ruling("same", player=name, value=BYE)
        doubt = Doubt(yes=is_bye, no=is_bye.as_("keep"), games=len(addresses))
        matcher.ask("maybe_bye", addresses[0], doubt, name=name, holds=addresses)
