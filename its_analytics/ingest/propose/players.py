"""Which two columns hold the players: the same pool of names, and nobody against themself."""

from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

from its_analytics.ingest.propose.columns import MOST, SheetColumn
from its_analytics.names.vocabulary import is_word, word_set
from its_analytics.text import words

_SHARED = 0.3  # This share of the names must be in both columns. After three rounds, we expect three in four.
_FEWEST = 3  # players
_NO_PEOPLE = ("faction", "army", "country", "op", "vp", "tp", "points", "result", "round", "table", "scenario", "event")


class Pair(NamedTuple):
    one: SheetColumn
    two: SheetColumn

    def __str__(self) -> str:
        return f"{self.one} and {self.two}"

    @property
    def games(self) -> list[int]:
        """The rows with two players."""
        pairs = enumerate(zip(self.one.cells, self.two.cells, strict=True))
        return [n for n, names in pairs if all(name and not is_word(name, "bye") for name in names)]

    @property
    def are_twins(self) -> bool:
        """Whether their headers are one word, for side 1 and for side 2."""
        marked = {self.one.side, self.two.side} == {1, 2}
        are_equal = self.one.header == self.two.header
        return bool(self.one.header) and self.one.stem == self.two.stem and (marked or are_equal)

    def seats(self, rows: list[int]) -> list[str]:
        return [column.folded[n] for column in self for n in rows]


def _is_named(column: SheetColumn) -> bool:
    """Whether its header speaks of a person."""
    return column.quantity == "player" or not word_set("person").isdisjoint(words(column.header))


def _may_be_people(column: SheetColumn, is_faction: Callable[[SheetColumn], bool]) -> bool:
    if column.quantity in _NO_PEOPLE or column.is_pair or (is_faction(column) and column.quantity != "player"):
        return False
    is_id = column.is_whole and (column.quantity in ("pin", "player") or min(map(len, column.filled)) > 3)
    return is_id or column.is_text


def _is_pool(pair: Pair) -> bool:
    games = pair.games
    one, two = ({column.folded[n] for n in games} for column in pair)
    alone = sum(pair.one.folded[n] == pair.two.folded[n] for n in games)
    if not games or alone > (1 - MOST) / 4 * len(games):
        return False
    if all(column.quantity == "player" for column in pair):
        return True
    shares = len(one & two) >= _SHARED * min(len(one), len(two))
    one_round = len(one | two) == 2 * len(games) and pair.are_twins
    return (shares or one_round) and len(one | two) >= _FEWEST


def _merit(pair: Pair) -> tuple[bool, bool, int]:
    """Names go before ids and e-mail addresses."""
    readable = all(
        column.mostly(lambda cell: "@" not in cell and sum(map(str.isdigit, cell)) < min(4, len(cell) / 2), 0.5)
        for column in pair
    )
    return readable, all(map(_is_named, pair)), sum(column.quantity == "player" for column in pair)


def _groups(pair: Pair, other: Pair) -> bool:
    """Whether `other` only groups the people of `pair`, as their clubs do."""
    games = pair.games
    links = set(zip(pair.seats(games), other.seats(games), strict=True))
    return len(links) == len(set(pair.seats(games))) > len(set(other.seats(games)))


def find_players(columns: list[SheetColumn], is_faction: Callable[[SheetColumn], bool]) -> list[Pair]:
    """The pairs of columns that are as likely as any to hold them, each in the order of the sides."""
    people = [column for column in columns if _may_be_people(column, is_faction)]
    pools = [pair for one, two in combinations(people[:40], 2) if _is_pool(pair := Pair(one, two))]
    if not pools and len(people) == 2 and any(column.is_pair for column in columns):  # nobody has changed sides
        sizes = sorted(len(set(column.filled)) for column in people)
        pools = [Pair(*people)] if sizes[0] >= max(2, MOST * sizes[1]) else []
    pools = [
        pair for pair in pools if not any(_groups(finer, pair) for finer in pools[:20] if _merit(finer) >= _merit(pair))
    ]
    best = [pair for pair in pools if _merit(pair) == max(map(_merit, pools))]
    return [Pair(two, one) if (one.side, two.side) == (2, 1) else Pair(one, two) for one, two in best]
