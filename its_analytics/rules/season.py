"""The shape of a season file. docs/reference/seasons.md describes each key."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

from msgspec import Meta, Struct

if TYPE_CHECKING:
    from its_analytics.arrays import Ints

    Scores = TypeVar("Scores", int, Ints)

Tier = Literal["low", "mid", "top"]
Total = Literal["tp", "op", "vp", "opponents_op"]
Positive = Annotated[float, Meta(gt=0, le=1e6)]
Count = Annotated[int, Meta(ge=0, le=10_000)]
Points = Annotated[int, Meta(ge=-1000, le=1000)]
AuditRule = Literal[
    "too_few_players",
    "too_few_rounds",
    "rounds_below_guideline",
    "mixed_scenarios",
    "repeated_scenario",
    "unlisted_scenario",
    "mixed_operation_types",
    "changed_faction",
    "missing_pin",
    "repeated_bye",
    "vp_above_points",
    "unknown_extra",
    "conflicting_extras",
    "extra_rounds",
    "extra_scenarios",
    "cut",
]


class _Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Bonus(_Table, frozen=True):
    points: Points
    outcome: Literal["win", "tie", "loss"] | None = None
    min_op: Count = 0
    min_margin: Count = 0
    max_margin: Count | None = None


class TournamentPoints(_Table, frozen=True):
    win: Points
    tie: Points
    loss: Points
    bye: Points
    bonuses: tuple[Bonus, ...] = ()

    def earned(self, op: Scores, against: Scores) -> Scores:
        """The TP for scoring `op` against an opponent who scored `against`."""
        outcomes = {"win": op > against, "tie": op == against, "loss": op < against}
        margin = abs(op - against)
        tp: Scores = self.win * outcomes["win"] + self.tie * outcomes["tie"] + self.loss * outcomes["loss"]
        for bonus in self.bonuses:
            due = (op >= bonus.min_op) & (margin >= bonus.min_margin)
            if bonus.max_margin is not None:
                due &= margin <= bonus.max_margin
            if bonus.outcome:
                due &= outcomes[bonus.outcome]
            tp = tp + bonus.points * due
        return tp


class Standings(_Table, frozen=True):
    order: Annotated[tuple[Total, ...], Meta(min_length=1)]  # the first decides, and each further one breaks ties


class KFactors(_Table, frozen=True):
    low: Positive | None = None
    mid: Positive | None = None
    top: Positive | None = None


class KByKind(_Table, frozen=True):
    tournament: KFactors = KFactors()
    league: KFactors = KFactors()
    mini: KFactors = KFactors()
    one_shot: KFactors = KFactors()


Kind = Literal["tournament", "league", "mini", "one_shot"]


class Rating(_Table, frozen=True):
    start: Annotated[float, Meta(ge=-1e6, le=1e6)]
    scale: Positive
    update: Literal["round", "event"]
    provisional_games: Count
    k: KByKind
    carry: Annotated[float, Meta(ge=0, le=1)] = 0


class Qualification(_Table, frozen=True):
    """Some seats, and the one list from which they are filled."""

    places: Annotated[int, Meta(ge=1, le=1000)]
    event: str | None = None
    ranking: str | None = None  # "world", a region or a country
    table: str | None = None  # of data/sql, with `player_id` and `rank`
    min_events: Count = 0
    per: Literal["region", "country", "area"] | None = None

    def __post_init__(self) -> None:
        if sum(map(bool, (self.event, self.ranking, self.table))) != 1:
            raise ValueError("Expected exactly one of `event`, `ranking` and `table`")


class Tiers(_Table, frozen=True):
    low_below: Count
    top_above: Count
    unstated: Tier
    fixed: dict[Kind, Tier] = {}


class Edition(_Table, frozen=True):
    name: str
    start: dt.date = dt.date.min


class Extra(_Table, frozen=True):
    aliases: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()
    rounds: Count | None = None  # exactly this many
    min_players: Count | None = None
    tiers: tuple[Tier, ...] = ()  # one for each round; the last also applies to all later rounds
    points: tuple[Count, ...] = ()  # by round
    pack: str | None = None  # a scenario pack that it opens
    scenarios: tuple[str, ...] = ()  # fixed for the first rounds
    every_round: str | None = None  # a scenario that replaces all others


class Guideline(_Table, frozen=True):
    players: Count
    rounds: Count


class Audit(_Table, frozen=True):
    min_players: dict[Kind, Count]
    min_rounds: dict[Kind, Count]
    guideline: dict[Kind, tuple[Guideline, ...]]
    max_byes: Count
    own_scenarios: Count
    one_operation_type: tuple[Kind, ...]
    unrated: tuple[AuditRule, ...]


class Rank(_Table, frozen=True):
    name: str
    merit: Positive


class Honours(_Table, frozen=True):
    overall_winner: bool
    merit_for_entry: Positive
    merit_for_placing: Annotated[float, Meta(ge=0, le=1e6)]
    ranks: tuple[Rank, ...]
    min_games: Count = 0


class Statistics(_Table, frozen=True):
    lopsided_margin: Count
    top_share: Annotated[float, Meta(gt=0, lt=1)]
    undefeated_games: Count


class Parent(Struct, frozen=True):
    """The one key of a season file that is read before the others."""

    extends: str | None = None


class SeasonFile(_Table, frozen=True, kw_only=True):
    """The keys of a season file, with those that it takes from the season that it extends."""

    name: str
    start: dt.date
    end: dt.date
    source: str = ""
    max_op: Annotated[int, Meta(gt=0, le=1000)]
    editions: tuple[Edition, ...] = ()
    scenario_list: str = ""  # the season whose rows of scenarios.csv and objectives.csv apply
    factions: tuple[str, ...] = ()
    scenarios: tuple[str, ...] = ()
    faction_names: dict[str, str] = {}
    tournament_points: TournamentPoints
    standings: Standings
    rating: Rating
    tiers: Tiers
    regions: dict[str, tuple[Annotated[str, Meta(pattern="^[A-Z]{2}$")], ...]]
    other_region: str
    extras: dict[str, Extra] = {}
    audit: Audit
    honours: Honours
    statistics: Statistics
    qualification: tuple[Qualification, ...] = ()


class Season(SeasonFile, frozen=True):
    id: str  # the name of its file

    def edition(self, date: dt.date) -> str | None:
        begun = [edition.name for edition in self.editions if edition.start <= date]
        return begun[-1] if begun else None

    def tier(self, kind: Kind, points: int | None, stated: Tier | None = None) -> Tier:
        if fixed := self.tiers.fixed.get(kind) or stated:
            return fixed
        if points is None:
            return self.tiers.unstated
        if points < self.tiers.low_below:
            return "low"
        if points > self.tiers.top_above:
            return "top"
        return "mid"

    def extras_of(self, names: Iterable[str]) -> list[Extra]:
        """The rules of those of an event's extras that this season offers."""
        return [self.extras[name] for name in names if name in self.extras]

    def usual_rounds(self, kind: Kind, players: int, extras: Iterable[str] = ()) -> int | None:
        """The number of rounds that an extra fixes. Without one, the number in the books' guideline."""
        fixed = [extra.rounds for extra in self.extras_of(extras) if extra.rounds]
        steps = [step.rounds for step in self.audit.guideline.get(kind, ()) if step.players <= players]
        return max(fixed or steps, default=self.audit.min_rounds.get(kind))

    def k(self, kind: Kind, tier: Tier) -> float | None:
        k: float | None = getattr(getattr(self.rating.k, kind), tier)
        return k
