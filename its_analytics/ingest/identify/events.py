"""An event, while its rows are being gathered."""

import datetime as dt
import hashlib
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.sources import sheet_address

LONGEST_GAP = dt.timedelta(days=7)  # between two days of one event, unless it is a league


class EventKey(NamedTuple):
    folder: str | None  # only where a file's name is all that names the event
    name: str  # as `event_key` gives it


@dataclass(eq=False)
class Part:
    """A part is the rows of one sheet that have the same event name, date and event facts."""

    number: int  # the column `part` of its rows
    at: int  # of its first row
    file: RawFile
    written_name: str | None
    date: dt.date | None
    facts: dict[str, Any]  # each of schema.EVENT_FACTS, or None
    rows: int
    has_round_one: bool
    round_one_players: set[str] = field(default_factory=set)  # filled only if several parts have a round 1
    dated_by_hint: bool = False

    @property
    def name(self) -> str:
        return self.written_name or " ".join(self.file.stem.split())

    @property
    def sheet(self) -> int:
        return sheet_address(self.at)


class Listing(NamedTuple):
    """A row of events.csv."""

    at: int
    folder: str
    name: str
    date: dt.date | None
    facts: dict[str, Any]


@dataclass(eq=False)
class Group:
    """The rows of one event. Its index in the list of all groups is the column `event_n`."""

    key: EventKey
    name: str = ""
    parts: list[Part] = field(default_factory=list)
    listings: list[Listing] = field(default_factory=list)
    dates: list[dt.date] = field(default_factory=list)  # in order
    written_season: str | None = None
    is_dropped: bool = False  # it has been joined to the event of which it is a copy, or is annulled

    @property
    def named_by_file(self) -> bool:
        return self.key.folder is not None

    @property
    def id(self) -> str:
        checksum = hashlib.sha256(f"{self.key.folder or ''}/{self.key.name}".encode()).hexdigest()
        return f"{self.dates[0]}-{checksum[:8]}"

    @property
    def statements(self) -> list[Listing | Part]:
        """Everything that may state its facts."""
        return [*self.listings, *self.parts]

    @property
    def at(self) -> int:
        return self.parts[0].at
