"""Finds who plays a round. They come from an organiser's list or from earlier rounds, and some drop or arrive."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import polars as pl

from its_analytics.errors import InputError
from its_analytics.ingest.check.lookalikes import alike_names
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.other_tables import read_table
from its_analytics.ingest.parse import values
from its_analytics.ingest.sources import row_of
from its_analytics.ingest.wishes import is_yes
from its_analytics.names.pins import pin_key
from its_analytics.names.players import NAME_ID, Players
from its_analytics.names.vocabulary import is_word
from its_analytics.queries.lookups import with_other_zeros
from its_analytics.text import fold, nearest
from its_analytics.warehouse.rows import Row
from its_analytics.words import did_you_mean

_SLIP_LIKENESS = 80  # out of 100: two names so alike may be one name with a typing mistake


class Entrant(NamedTuple):
    id: str
    player: str | None
    pin: str | None
    country: str | None = None
    faction: str | None = None
    group: str | None = None  # folded: what they have in the column by which players are kept apart

    @property
    def shown(self) -> str:
        return self.player or self.id


def _with_known_spelling(text: str, directory: Players) -> str:
    """If the text is a known PIN in another spelling, returns that PIN. Any other text stays as it is."""
    known = directory.named(text)
    is_respelt_pin = known and known != directory.candidates(text) and not known[0].startswith(NAME_ID)
    return known[0] if is_respelt_pin else text


def _asks_to_be_hidden(row: Row) -> bool:
    return bool(row["anonymous"]) or (row["wish"] is not None and is_yes(row["wish"]) is not False)


def read_entrants(path: Path, data: Ingested, in_event: Collection[str], separate: str | None = None) -> list[Entrant]:
    """Reads an organiser's list. If several players share a name, we take the one who is already `in_event`."""
    rows, findings, _ = read_table(path, "entrants", data.context, separate)
    anonymous = set(data.listed.filter("anonymous")["id"])
    entrants, first_row = list[Entrant](), dict[str, int | None]()
    for row in rows.iter_rows(named=True):
        name, pin, at = row["player"], row["pin"], row["at"]
        if not pin and (not name or is_word(name, "bye")):
            continue
        if not pin:
            name = _with_known_spelling(name, data.directory)
        elif name and not data.directory.named(pin):
            pin = next(iter(with_other_zeros(pin, data.directory.pins_for(name))), pin)
        player, *others = data.directory.candidates(name, pin, likely=in_event)
        key = player if player.startswith(NAME_ID) else pin_key(player)
        if _asks_to_be_hidden(row) and player not in anonymous:
            findings.add("entrant_not_hidden", at)
        elif others:
            findings.add("name_of_several", at, name=name, pins=[player, *others])
        elif key in first_row:
            findings.add("listed_twice", at, name=name or pin, first_row=first_row[key])
        else:
            faction = row["faction"] and values.name(row["faction"])
            group = row["group"] or row.get(fold(separate or ""))
            entrants.append(Entrant(player, name, pin, row["country"], faction, fold(str(group)) if group else None))
            first_row[key] = row_of(at)
    if findings.failed:
        raise InputError("The list of players cannot be used, so nothing was paired.", findings.problems())
    return entrants


def _meant(text: str, among: list[Entrant], directory: Players) -> list[Entrant]:
    """Tries the PIN, then the name as a build would take it, then the names and PINs that no build has seen."""
    ids = directory.candidates(_with_known_spelling(text, directory), likely={each.id for each in among})
    return (
        [each for each in among if fold(text) == fold(each.pin or "")]
        or [each for each in among if each.id in ids]
        or [each for each in among if directory.key(text) == directory.key(each.player or "")]
        or [each for each in among if each.pin and pin_key(text) == pin_key(each.pin)]
    )


def without(field: list[Entrant], drops: Sequence[str], gone: list[Entrant], directory: Players) -> list[Entrant]:
    """Returns the field without those who drop. It is not an error to drop a player who is already `gone`."""
    for drop in drops:
        found = _meant(drop, field, directory)
        if len(found) > 1:
            raise InputError(f'"{drop}" could be {" or ".join(sorted(each.id for each in found))}. Drop by PIN.')
        if not found and not _meant(drop, gone, directory):
            raise InputError(f'"{drop}" is not in the event.{did_you_mean(drop, [each.shown for each in field])}')
        field, gone = [each for each in field if each not in found], gone + found
    return field


def with_arrivals(field: list[Entrant], names: Sequence[str], gone: list[Entrant], directory: Players) -> list[Entrant]:
    """Returns the field with those who arrive late, or come back. It is not an error to add a player twice."""
    for text in filter(None, map(values.name, names)):
        if found := _meant(text, [*field, *gone], directory):
            ids = [each.id for each in found]
        else:
            ids = directory.candidates(_with_known_spelling(text, directory))
            is_pin = ids[0] == directory.pin(text)
            found = [Entrant(ids[0], None if is_pin else text, None if ids[0].startswith(NAME_ID) else ids[0])]
        if len(ids) > 1:
            raise InputError(f'"{text}" could be {" or ".join(sorted(ids))}. Add by PIN.')
        field = [*field, *(each for each in found if each not in field)]
    return field


def possible_slips(field: list[Entrant], in_event: Mapping[str, Entrant], data: Ingested) -> list[str]:
    """Returns notes on new names that are much like one in the event or, without a PIN, like one in the ranking."""
    new = sorted((each for each in field if each.id not in in_event), key=lambda each: each.shown)
    notes, strangers = [], []
    for each in new:
        if near := nearest(each.shown, [other.shown for other in in_event.values()], _SLIP_LIKENESS):
            notes.append(
                f'"{each.shown}" is much like "{near}", who is in the event. If that is a typing mistake, pair again.'
            )
        elif each.id.startswith(NAME_ID) and each.id not in data.players["id"]:
            strangers.append(each.shown)
    if strangers:
        names = [*strangers, *data.players.filter(~pl.col("id").is_in([each.id for each in field]))["name"]]
        pairs = alike_names(pl.Series(names)).sort("likeness", "n", "m", descending=True).select("n", "m").rows()
        alike = {min(pair): max(pair) for pair in pairs if min(pair) < len(strangers) <= max(pair)}  # the surest last
        notes += [
            f'"{names[n]}" is new, but the rankings have a "{names[m]}". If that is a typing mistake, pair again.'
            for n, m in sorted(alike.items())
        ]
    return notes


def with_listed_groups(field: list[Entrant], column: str, data: Ingested) -> list[Entrant]:
    """players.csv fills in the groups that the list of entrants lacks."""
    listed = data.context.players
    rows = listed.select("player", "pin", fold(column)).rows() if fold(column) in ("club", "area", "country") else []
    groups = {data.directory.identify(name, pin): fold(group) for name, pin, group in rows if group}
    field = [each._replace(group=each.group or groups.get(each.id)) for each in field]
    if not any(each.group for each in field):
        raise InputError(f'No entrant has a "{column}", in their list or in players.csv, so nothing was paired.')
    return field
