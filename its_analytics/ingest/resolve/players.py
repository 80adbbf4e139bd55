"""Giving each row its players' ids, and each player a name."""

from collections import defaultdict

import polars as pl

from its_analytics.ingest.context import Context
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import apply, both_sides, look_up
from its_analytics.ingest.schema import PLAYERS, declared
from its_analytics.names.players import NAME_ID, Players
from its_analytics.text import best_spelling, fold

_WRITTEN = {"player": pl.String, "pin": pl.String}


def _pairs_listed(players: pl.DataFrame) -> pl.DataFrame:
    """A list that is read only for its wishes ties no name to a PIN: that could make a name ambiguous."""
    return players.select(player=pl.when(pl.col("listed") | pl.col("pin").is_null()).then("player"), pin="pin")


def directory_of(rows: pl.DataFrame, context: Context) -> Players:
    """Who is who, by the results, players.csv and the aliases."""
    written = pl.concat([both_sides(rows, "player", "pin"), _pairs_listed(context.players)]).unique()
    return Players(written.rows(), context.aliases.get("player", {}))


def add_ids(rows: pl.DataFrame, directory: Players) -> pl.DataFrame:
    """Adds `id_1` and `id_2`, as far as they can be told without knowing the event."""
    known = [(*pair, directory.identify(*pair)) for pair in directory.written]
    ids = pl.DataFrame(known, schema=_WRITTEN | {"id": pl.String}, orient="row")
    for side in (1, 2):
        sided = ids.rename({name: f"{name}_{side}" for name in ids.columns})
        rows = look_up(rows, sided, *sided.columns[:2])
    return rows


def settle_by_event(rows: pl.DataFrame, directory: Players, findings: Findings) -> pl.DataFrame:
    """Lets the event decide which PIN a name alone stands for."""
    loose = {directory.key(name) for name, pin in directory.written if name and not pin} & directory.bearers.keys()
    if not loose:
        return rows
    names = list({name for name, _ in directory.written if name and directory.key(name) in loose})
    seen = both_sides(rows, "player", "pin", shared=("event_n", "at")).filter(pl.col("player").is_in(names))
    seen = seen.group_by("event_n", "player", "pin").agg(pl.min("at")).sort("at", "player")
    here = defaultdict(set)
    for event, name, pin, _ in seen.drop_nulls("pin").iter_rows():
        here[event, directory.key(name)].add(directory.pin(pin))
    settled, noted = [], set()
    for event, name, _, at in seen.filter(pl.col("pin").is_null()).iter_rows():
        key = directory.key(name)
        pins = sorted(here.get((event, key), ())) or directory.pins_for(name)
        if len(pins) > 1:
            findings.add("name_of_several_in_event", at, name=name, pins=pins, pin=pins[0])
        elif (event, key) not in here and key not in noted:
            noted.add(key)
            findings.add("name_joined", at, name=name, pin=pins[0])
        settled.append((event, name, pins[0] if len(pins) == 1 else NAME_ID + key))
    table = pl.DataFrame(settled, schema={"event_n": pl.Int32, "name": pl.String, "settled": pl.String}, orient="row")
    for side in (1, 2):
        rows = look_up(rows, table.rename({"name": f"player_{side}"}), "event_n", f"player_{side}")
        chosen = pl.when(pl.col(f"pin_{side}").is_null()).then("settled").fill_null(pl.col(f"id_{side}"))
        rows = rows.with_columns(chosen.alias(f"id_{side}")).drop("settled")
    return rows


def listed_players(context: Context, directory: Players, findings: Findings) -> pl.DataFrame:
    """players.csv, with one row per player. The last name listed for a PIN is the current one."""
    listed = context.players
    ids = [directory.identify(*pair) for pair in listed.select("player", "pin").iter_rows()]
    listed = listed.with_columns(id=pl.Series(ids, dtype=pl.String))
    for at, name, is_listed in listed.filter(pl.col("id").str.starts_with(NAME_ID))["at", "player", "listed"].rows():
        if pins := directory.pins_for(name):
            findings.add("name_of_several" if is_listed else "wish_unread", at, name=name, pins=pins)
    findings.each(
        "two_countries", listed.filter(pl.col("country") != pl.col("country").drop_nulls().first().over("id"))
    )
    return listed.group_by("id", maintain_order=True).agg(
        pl.first("at"),
        listed_name=pl.col("player").filter("listed").drop_nulls().last(),
        listed_country=pl.col("country").drop_nulls().last(),
        anonymous=pl.col("anonymous").any(),
    )


def _latest_names(uses: pl.DataFrame) -> dict[str, str]:
    """For each player written in several ways, the best spelling of the last name that was not just their PIN."""
    chosen = {}
    varied = uses.drop_nulls("player").filter(pl.col("id").is_duplicated())
    for player, names, counts, dates in varied.group_by("id").agg("player", "uses", "last").iter_rows():
        real = [
            (date, n, name) for date, n, name in zip(dates, counts, names, strict=True) if fold(name) != fold(player)
        ]
        latest = fold(max(real)[-1] if real else player)
        chosen[player] = best_spelling({name: n for name, n in zip(names, counts, strict=True) if fold(name) == latest})
    return chosen


def player_table(rows: pl.DataFrame, listed: pl.DataFrame, directory: Players) -> pl.DataFrame:
    """One row per player in the results, under the name listed for them, else the last that they used."""
    seen = both_sides(rows, "id", "player", "country", shared=("date", "at")).drop_nulls("id")
    uses = seen.group_by("id", "player").agg(uses=pl.len(), last=pl.max("date"), at=pl.min("at"))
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
    return declared(players.sort("id"), PLAYERS)
