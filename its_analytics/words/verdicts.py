"""What the balance model's figures amount to: a code, chosen from the figures alone, and its words."""

from typing import Literal, NamedTuple

from its_analytics.words import phrase

Subject = Literal["faction", "scenario"]


class Verdict(NamedTuple):
    """A win rate with its interval: a faction's, or that of the first turn in a scenario."""

    subject: Subject
    games: int
    rate: float | None
    low: float | None
    high: float | None
    flagged: bool

    @property
    def code(self) -> str:
        if self.rate is None or self.low is None or self.high is None:
            return "not_recorded" if self.subject == "scenario" and not self.games else "too_few_games"
        if self.flagged:
            return "above" if self.rate > 0.5 else "below"
        if self.low > 0.5:
            return "leans_above"
        return "leans_below" if self.high < 0.5 else "no_edge"

    @property
    def headline(self) -> str:
        """The finding without its rate."""
        return phrase(f"{self.subject}_verdict", self.code, games=self.games)

    def __str__(self) -> str:
        if not self.flagged or self.rate is None or self.low is None or self.high is None:
            return self.headline
        rate, low, high = self.rate, self.low, self.high
        if self.subject == "scenario" and self.code == "below":  # quoted for the second turn, which it favours
            rate, low, high = 1 - rate, 1 - high, 1 - low
        figures = {"rate": rate, "low": 100 * low, "high": 100 * high, "games": self.games}
        return phrase("verdict", "with_figures", headline=self.headline, **figures)
