"""Verdicts on the models' figures. A build chooses each code once, and all words and marks follow from it."""

from typing import Literal, NamedTuple

from its_analytics.words import phrase
from its_analytics.words.language import language

Subject = Literal[
    "faction",
    "scenario",
    "scenario_difference",
    "edge",
    "matchup",
    "matchup_edge",
    "difference",
    "shift",
    "skill",
    "region",
    "unit",
]
PROBABLE = 0.9
FEW_GAMES = 10  # as in the balance model, which gives no figure below it
_MOST_EXTRA_DIGITS = 2


class Scale(NamedTuple):
    """How a kind of figure is quoted."""

    name: str
    even: float  # the value at which neither side is ahead
    factor: int = 100
    digits: int = 0
    sign: str = ""

    def digits_for(self, low: float, high: float) -> int:
        """If an interval leaves out the even value, it gets enough decimals for a reader to see that."""
        leaves_out_even = low > self.even or high < self.even
        if not leaves_out_even:
            return self.digits
        gap = min(abs(low - self.even), abs(high - self.even)) * self.factor
        digits = self.digits
        while round(gap, digits) == 0 and digits < self.digits + _MOST_EXTRA_DIGITS:
            digits += 1
        return digits

    def number(self, value: float, digits: int) -> str:
        return language().number(value * self.factor, f"{self.sign}.{digits}f")

    def figure(self, value: float, digits: int | None = None) -> str:
        text = self.number(value, self.digits if digits is None else digits)
        is_one_point = self.name == "points" and text[1:] == "1"  # after the sign
        return phrase("figure", "point" if is_one_point else self.name, value=text)

    def interval(self, low: float, high: float) -> str:
        digits = self.digits_for(low, high)
        return phrase("interval", self.name, low=self.number(low, digits), high=self.number(high, digits))

    def quote(self, value: float, low: float, high: float) -> str:
        digits = self.digits_for(low, high)
        figures = {"low": self.number(low, digits), "high": self.number(high, digits)}
        return phrase("verdict", "quoted", figure=self.figure(value, digits), **figures)


RATE = Scale("rate", 0.5)
POINTS = Scale("points", 0, sign="+")
WEIGHT = Scale("weight", 1, factor=1, digits=2)
RATING = Scale("rating", 0, factor=1, sign="+")
SCALES: dict[Subject, Scale] = {
    "faction": RATE,
    "scenario": RATE,
    "skill": WEIGHT,
    "region": RATING,
    "matchup": RATE,
    "matchup_edge": POINTS,
    "scenario_difference": POINTS,
    "edge": POINTS,
    "unit": POINTS,
    "difference": POINTS,
    "shift": POINTS,
}


def decide(
    subject: Subject, games: int, value: float | None, low: float | None, flagged: bool, chance: float | None
) -> str:
    """The verdict's code. `chance` is that of the figure being above even."""
    if value is None:
        if subject == "scenario" and not games:
            return "not_recorded"
        counts_games = subject not in ("skill", "region", "difference")
        return "cannot_tell" if counts_games and games >= FEW_GAMES else "too_few_games"
    if flagged and subject == "skill" and low is not None and low <= 0:
        return "lottery_below"
    if flagged:
        return "above" if value > SCALES[subject].even else "below"
    if chance is not None and max(chance, 1 - chance) >= PROBABLE:
        return "probably_above" if chance > 0.5 else "probably_below"
    return "no_edge"


class Verdict(NamedTuple):
    subject: Subject
    code: str
    games: int
    value: float | None = None
    low: float | None = None
    high: float | None = None

    @property
    def size(self) -> float:
        return 0 if self.value is None else abs(self.value - SCALES[self.subject].even)

    @property
    def headline(self) -> str:
        """The finding without its figure."""
        return phrase(f"{self.subject}_verdict", self.code, games=self.games)

    @property
    def quoted(self) -> str:
        """The figure and its interval. For a scenario, it is the win rate of the turn that is favoured."""
        if self.value is None or self.low is None or self.high is None:
            return ""
        if self.subject == "scenario" and self.code.endswith("below"):
            return RATE.quote(1 - self.value, 1 - self.high, 1 - self.low)
        return SCALES[self.subject].quote(self.value, self.low, self.high)

    def __str__(self) -> str:
        if not self.code.endswith(("above", "below")):
            return self.headline
        form = "with_crossing_games" if self.subject == "region" else "with_figures"
        return phrase("verdict", form, headline=self.headline, quoted=self.quoted, games=self.games)
