"""The columns that say who won. A reading must agree with each of them, in every game."""

from typing import NamedTuple

from its_analytics.ingest.propose.columns import MOST, SheetColumn
from its_analytics.ingest.propose.players import Pair
from its_analytics.names.outcomes import DRAW, LOSS, WIN, outcomes
from its_analytics.names.vocabulary import is_word, word_set
from its_analytics.text import words

Scores = dict[int, float]  # the first player's, by row


class VerdictColumn(NamedTuple):
    column: SheetColumn
    scores: Scores
    key: str  # in [columns]: winner or result
    is_sure: bool  # If false, the column may hold the loser's name or the second player's result.

    def differences(self, scores: Scores) -> int:
        return sum(self.scores[n] != scores[n] for n in self.scores.keys() & scores.keys())

    def agrees_with(self, scores: Scores) -> bool:
        if self.key == "result" and LOSS not in self.scores.values():  # "win" may say only that the game was no tie
            return not self.differences({n: DRAW if score == DRAW else WIN for n, score in scores.items()})
        return not self.differences(scores) or (not self.is_sure and not self.differences(reversed_scores(scores)))


def reversed_scores(scores: Scores) -> Scores:
    return {n: 1 - score for n, score in scores.items()}


def _verdict(column: SheetColumn, players: Pair, games: list[int]) -> VerdictColumn | None:
    role = column.meaning.role if column.meaning else None
    long_words = [word for word in words(column.header) if len(word) > 1]
    says_winner = "winner" in (column.quantity, role) or not word_set("win").isdisjoint(long_words)
    if not says_winner and role != "loser" and column.quantity not in (None, "result", "player"):
        return None
    filled = [n for n in games if column.cells[n]]
    named = {n: WIN for n in filled if column.folded[n] == players.one.folded[n]}
    named |= {n: LOSS for n in filled if column.folded[n] == players.two.folded[n]}
    draws = {n: DRAW for n in filled if n not in named and is_word(column.cells[n], "draw")}
    repeats_a_side = not says_winner and len(named) == len(games) and len(set(named.values())) == 1
    if named and len(named | draws) >= MOST * len(filled) and not repeats_a_side:
        scores = reversed_scores(named | draws) if role == "loser" else named | draws
        return VerdictColumn(column, scores, "winner", says_winner or role == "loser")

    meant = outcomes(column.cells[n] for n in filled)
    scores = {n: score for n in filled if (score := meant[column.cells[n]]) is not None}
    is_known = column.quantity == "result" and not says_winner
    is_mere_flag = column.is_whole and not says_winner and not is_known
    if not filled or len(scores) < len(filled) or is_mere_flag:
        return None
    return VerdictColumn(
        column, reversed_scores(scores) if column.side == 2 else scores, "result", is_known or bool(column.side)
    )


def find_verdicts(columns: list[SheetColumn], players: Pair) -> list[VerdictColumn]:
    games = players.games
    return [verdict for column in columns if (verdict := _verdict(column, players, games))]


def scores_of(figures: list[tuple[int | None, int | None] | None]) -> Scores:
    """How each game ended by the two players' figures."""
    known = ((n, pair[0], pair[1]) for n, pair in enumerate(figures) if pair)
    return {n: (1 + (one > two) - (one < two)) / 2 for n, one, two in known if one is not None and two is not None}
