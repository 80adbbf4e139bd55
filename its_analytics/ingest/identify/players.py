"""Giving each row its players' ids, and each player a name."""

from collections import Counter, defaultdict

import polars as pl

from its_analytics.ingest.context import Context
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import apply, both_sides, look_up
from its_analytics.ingest.identify.matcher import RulingMatcher
from its_analytics.ingest.rulings import Ruling
from its_analytics.ingest.schema import PLAYERS, declared
from its_analytics.names.areas import find_area
from its_analytics.names.likeness import are_near_pins, are_related
from its_analytics.names.players import NAME_ID, Players
from its_analytics.text import best_spelling, fold

_WRITTEN = {"player": pl.String, "pin": pl.String}


def _pairs_listed(players: pl.DataFrame) -> pl.DataFrame:
    """We ignore a name beside a PIN in a list that is read only for wishes, as it could make the name ambiguous."""
    return players.select(player=pl.when(pl.col("listed") | pl.col("pin").is_null()).then("player"), pin="pin")


def joins_everywhere(rulings: list[Ruling]) -> list[Ruling]:
    return [ruling for ruling in rulings if ruling.joins_people and not ruling.event]


def directory_of(rows: pl.DataFrame, context: Context) -> Players:
    """Who is who, by the results, players.csv, the aliases and the rulings that hold in every event."""
    written = pl.concat([both_sides(rows, "player", "pin"), _pairs_listed(context.players)]).unique()
    directory = Players(written.rows(), context.aliases.get("player", {}))
    waiting = joins_everywhere(context.rulings)
    for _ in range(2):  # A name with several PINs may become unambiguous once the first pass has joined them.
        waiting = [ruling for ruling in waiting if not directory.join(ruling.player or "", ruling.other or "")]
    return directory


def match_joins(matcher: RulingMatcher) -> None:
    """Notes whom each ruling that `directory_of` has applied is about."""
    for ruling in joins_everywhere(matcher.rulings):
        other = matcher.player(ruling, ruling.other)
        if other and matcher.directory.named(ruling.player or "") == [other]:
            matcher.matched[ruling.at] = matcher.match(None, other, other)


def add_ids(rows: pl.DataFrame, directory: Players) -> pl.DataFrame:
    """Adds `id_1` and `id_2`, as far as they can be told without knowing the event."""
    known = [(*pair, directory.identify(*pair)) for pair in directory.written]
    ids = pl.DataFrame(known, schema=_WRITTEN | {"id": pl.String}, orient="row")
    for side in (1, 2):
        sided = ids.rename({name: f"{name}_{side}" for name in ids.columns})
        rows = look_up(rows, sided, *sided.columns[:2])
    return rows


def _with_own_names(rows: pl.DataFrame, directory: Players) -> pl.DataFrame:
    """Blanks each name that only a ruling gives to a player, so that the player keeps their own name."""
    own = [bool(name) and directory.is_own(name, player) for name, player in rows.select("player", "id").iter_rows()]
    return rows.with_columns(pl.when(pl.Series(own, dtype=pl.Boolean)).then("player").alias("player"))


def listed_players(context: Context, directory: Players, findings: Findings) -> pl.DataFrame:
    """players.csv, with one row per player. The last name listed for a PIN is the current one."""
    listed = context.players
    ids = [directory.identify(*pair) for pair in listed.select("player", "pin").iter_rows()]
    listed = listed.with_columns(id=pl.Series(ids, dtype=pl.String))
    alone = listed.filter(pl.col("id").str.starts_with(NAME_ID), pl.col("pin").is_null())
    for at, name, is_listed in alone["at", "player", "listed"].rows():
        pins = directory.pins_for(name)
        if len(pins) > 1 and is_listed:
            findings.add("name_of_several", at, name=name, pins=pins)
        elif len(pins) > 1:
            findings.add("wish_unread", at)
    first_country = pl.col("country").drop_nulls().first().over("id")
    findings.each("two_countries", listed.filter(pl.col("country") != first_country))
    if context.rulings:
        listed = _with_own_names(listed, directory)
    return listed.group_by("id", maintain_order=True).agg(
        pl.first("at"),
        listed_name=pl.col("player").filter("listed").drop_nulls().last(),
        listed_country=pl.col("country").drop_nulls().last(),
        anonymous=pl.col("anonymous").any(),
        consents=pl.col("consents").any(),
        club=pl.col("club").drop_nulls().last(),
        area=pl.col("area").drop_nulls().last(),
    )


def refuse_mixed_up_rows(rows: pl.DataFrame, context: Context, directory: Players, findings: Findings) -> None:
    """A row of players.csv with one player's name and another's PIN would rename, or hide, the wrong player.

    If the player who has that name in the results is listed too, the list is deliberate.
    """
    listed = context.players.drop_nulls("pin")
    if listed.is_empty():
        return
    written = both_sides(rows, "player", "pin", shared=("at",)).drop_nulls().group_by("player", "pin").agg(pl.min("at"))
    first_rows = defaultdict[str, dict[str, int]](dict)  # by the name's key, and then by PIN
    for name, pin, at in written.sort("at").iter_rows():
        first_rows[directory.key(name)].setdefault(directory.pin(pin), at)
    named_pins = {pin for pins in first_rows.values() for pin in pins}
    listed_pins = set(map(directory.pin, listed["pin"]))
    for at, name, pin, is_anonymous in listed.drop_nulls("player")["at", "player", "pin", "anonymous"].iter_rows():
        bearers, own = first_rows.get(directory.key(name), {}), directory.pin(pin)
        if own not in named_pins:
            continue
        if is_anonymous and not bearers:  # Another form of the name would give them away too.
            near = {other for other in named_pins if are_near_pins(own, other)}
            related = (pins for key, pins in first_rows.items() if not near.isdisjoint(pins) and are_related(name, key))
            bearers = {other: row for pins in related for other, row in pins.items() if other in near}
        if bearers and listed_pins.isdisjoint(bearers):
            findings.add("name_and_pin_of_two", at, there=min(bearers.values()))


def _latest_names(uses: pl.DataFrame) -> dict[str, str]:
    """Chooses a name for each player who has several: the best spelling of the latest that is not their PIN."""
    chosen = {}
    varied = uses.drop_nulls("player").filter(pl.col("id").is_duplicated())
    for player, names, counts, dates in varied.group_by("id").agg("player", "uses", "last").iter_rows():
        real = [
            (date, n, name) for date, n, name in zip(dates, counts, names, strict=True) if fold(name) != fold(player)
        ]
        latest = fold(max(real)[-1] if real else player)
        chosen[player] = best_spelling({name: n for name, n in zip(names, counts, strict=True) if fold(name) == latest})
    return chosen


def _with_places(players: pl.DataFrame, listed: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    """Gives each club one spelling, and each area its code and name. An area also fills a missing country."""
    spellings = defaultdict[str, Counter[str]](Counter)
    for club in listed["club"].drop_nulls():
        spellings[fold(club)][club] += 1
    areas, listed_at = [], dict(listed.drop_nulls("area").select("id", "at").iter_rows())
    written = players.drop_nulls("area").group_by("area", "country").agg(pl.min("id")).sort("id")
    for text, country, player in written.iter_rows():
        area = find_area(text, country)
        if not area or country not in (None, area.code[:2]):
            findings.add("unknown_area", listed_at[player], text=text, country=country)
        else:
            areas.append((text, country, *area))
    schema = dict.fromkeys(("area", "country", "code", "area_name"), pl.String)
    players = look_up(players, pl.DataFrame(areas, schema=schema, orient="row"), "area", "country")
    return players.with_columns(
        apply(players, "club", lambda club: best_spelling(spellings[fold(club)])),
        pl.col("country").fill_null(pl.col("code").str.head(2)),
        area="code",
    )


def player_table(rows: pl.DataFrame, listed: pl.DataFrame, matcher: RulingMatcher, findings: Findings) -> pl.DataFrame:
    """One row per player in the results, under the name listed for them, else the last that they used."""
    seen = both_sides(rows, "id", "player", "country", shared=("date", "at")).drop_nulls("id")
    uses = seen.group_by("id", "player").agg(uses=pl.len(), last=pl.max("date"), at=pl.min("at"))
    directory = matcher.directory
    if matcher.of("same"):
        kept = _with_own_names(uses, directory)["player"].is_not_null()
        uses = uses.with_columns(kept=kept).filter(pl.col("kept") | ~pl.col("kept").any().over("id"))
    if directory.renamed:
        uses = uses.with_columns(apply(uses, "player", lambda name: directory.renamed.get(fold(name), name)))
    latest = pl.col("id").replace_strict(_latest_names(uses), default=None, return_dtype=pl.String)
    countries = seen.drop_nulls("country").group_by("id").agg(pl.col("country").sort_by("date", "country").last())
    has_pin = ~pl.col("id").str.starts_with(NAME_ID)
    players = (
        uses.group_by("id")
        .agg(pl.min("at"), pl.col("player").drop_nulls().first())
        .join(countries, on="id", how="left")
        .join(listed.drop("at"), on="id", how="left")
        .with_columns(
            name=pl.coalesce("listed_name", latest, "player", "id"),
            pin=pl.when(has_pin).then("id"),
            has_pin=has_pin,
            country=pl.coalesce("listed_country", "country"),
            anonymous=pl.col("anonymous").fill_null(False),
        )
    )
    players = _with_places(players, listed, findings)
    return declared(players.sort("id"), PLAYERS)
