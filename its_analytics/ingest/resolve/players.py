"""Who is who. A PIN is the identity; a name alone joins a PIN only where there is no doubt."""

import re
from collections import defaultdict

import polars as pl

from its_analytics.errors import Problem
from its_analytics.ingest.context import Context
from its_analytics.ingest.findings import Log
from its_analytics.ingest.frames import apply, both_sides, look_up
from its_analytics.text import best_spelling, fold

NAME_ID = "name:"  # starts the id of a player who has no PIN
_ITS_PIN = re.compile(r"[A-Z]\d{4}")
_WRITTEN = {"player": pl.String, "pin": pl.String}


def name_of_several(name: str, pins: list[str], fix: str) -> Problem:
    return Problem("error", "name_of_several", f'"{name}" could be {" or ".join(pins)}.', fix, value=name)


class Directory:
    """Every name and PIN in the workspace, and which go together."""

    def __init__(self, rows: pl.DataFrame, context: Context) -> None:
        written = pl.concat([both_sides(rows, "player", "pin"), context.players.select("player", "pin")]).unique()
        self.written: list[tuple[str | None, str | None]] = written.rows()
        spellings = sorted(written["pin"].drop_nulls().unique().to_list(), reverse=True)
        self.pins = {fold(pin): pin for pin in spellings}  # capitals win
        self.renamed: dict[str, str] = {}
        self.pinned: dict[str, str] = {}
        aliases = {fold(alias): name for alias, name in context.aliases.get("player", {}).items()}
        for alias, name in aliases.items():
            chain = [alias]
            while fold(name) in aliases and fold(name) not in chain:
                chain.append(fold(name))
                name = aliases[fold(name)]
            if fold(name) in chain:  # a circle: all of its names are one player
                name = min(aliases[link] for link in chain[chain.index(fold(name)) :])
            if fold(name) in self.pins or _ITS_PIN.fullmatch(name):
                self.pinned[alias] = self.pins.setdefault(fold(name), name)
            else:
                self.renamed[alias] = name
        self.bearers: dict[str, set[str]] = defaultdict(set)
        for player, pin in self.written:
            if player and pin:
                self.bearers[self.key(player)].add(self.pin(pin))

    def key(self, name: str) -> str:
        key = fold(name)
        return fold(self.renamed[key]) if key in self.renamed else key

    def pin(self, written: str) -> str:
        key = fold(written)
        return self.pinned.get(key) or self.pins.get(key, written)

    def candidates(self, name: str) -> list[str]:
        """The PINs that a name alone could stand for. Sheets also give a PIN where a name belongs."""
        key = self.key(name)
        if key in self.pinned:
            return [self.pinned[key]]
        return sorted(self.bearers.get(key, ())) or ([self.pins[key]] if key in self.pins else [])

    def identify(self, name: str | None, pin: str | None) -> str | None:
        """The player's id, as far as it can be told without knowing the event."""
        if pin or not name:
            return pin and self.pin(pin)
        pins = self.candidates(name)
        return pins[0] if len(pins) == 1 else NAME_ID + self.key(name)


def add_ids(rows: pl.DataFrame, directory: Directory) -> pl.DataFrame:
    known = [(*pair, directory.identify(*pair)) for pair in directory.written]
    ids = pl.DataFrame(known, schema=_WRITTEN | {"id": pl.String}, orient="row")
    for side in (1, 2):
        sided = ids.rename({name: f"{name}_{side}" for name in ids.columns})
        rows = look_up(rows, sided, *sided.columns[:2])
    return rows


def settle_by_event(rows: pl.DataFrame, directory: Directory, log: Log) -> pl.DataFrame:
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
        pins = sorted(here.get((event, key), ())) or directory.candidates(name)
        if len(pins) > 1:
            fix = f"Write the PIN in this event, or add a row such as `player,{name},{pins[0]}` to aliases.csv."
            log.add(
                at,
                name_of_several(name, pins, fix),
            )
        elif (event, key) not in here and key not in noted:
            noted.add(key)
            log.add(
                at,
                Problem(
                    "note",
                    "name_joined",
                    f'"{name}" has no PIN here, and is taken to be {pins[0]}.',
                    value=name,
                ),
            )
        settled.append((event, name, pins[0] if len(pins) == 1 else NAME_ID + key))
    table = pl.DataFrame(settled, schema={"event_n": pl.Int32, "name": pl.String, "settled": pl.String}, orient="row")
    for side in (1, 2):
        rows = look_up(rows, table.rename({"name": f"player_{side}"}), "event_n", f"player_{side}")
        chosen = pl.when(pl.col(f"pin_{side}").is_null()).then("settled").fill_null(pl.col(f"id_{side}"))
        rows = rows.with_columns(chosen.alias(f"id_{side}")).drop("settled")
    return rows


def listed_players(context: Context, directory: Directory, log: Log) -> pl.DataFrame:
    """players.csv, with one row per player. The last name listed for a PIN is the current one."""
    listed = context.players
    ids = [directory.identify(*pair) for pair in listed.select("player", "pin").iter_rows()]
    listed = listed.with_columns(id=pl.Series(ids, dtype=pl.String))
    for at, name in listed.filter(pl.col("id").str.starts_with(NAME_ID)).select("at", "player").iter_rows():
        if pins := directory.candidates(name):
            log.add(
                at,
                name_of_several(name, pins, "Write the PIN."),
            )
    moved = listed.filter(pl.col("country") != pl.col("country").drop_nulls().first().over("id"))
    log.each(
        moved,
        "error",
        "two_countries",
        '"{id}" is listed above with another country than {country}.',
        "Keep one.",
        "country",
    )
    return listed.group_by("id", maintain_order=True).agg(
        pl.first("at"),
        listed_name=pl.col("player").drop_nulls().last(),
        listed_country=pl.col("country").drop_nulls().last(),
        anonymous=pl.col("anonymous").any(),
    )


def player_table(rows: pl.DataFrame, listed: pl.DataFrame, directory: Directory) -> pl.DataFrame:
    """One row per player in the results, under the name listed for them, else the last that they used."""
    seen = both_sides(rows, "id", "player", "country", shared=("date", "at")).drop_nulls("id")
    uses = seen.group_by("id", "player").agg(uses=pl.len(), last=pl.max("date"), at=pl.min("at"))
    if directory.renamed:
        uses = uses.with_columns(apply(uses, "player", lambda name: directory.renamed.get(fold(name), name)))
    named = uses.drop_nulls("player")
    varied = named.filter(pl.col("id").is_duplicated())
    chosen = {}
    for player, names, counts, dates in varied.group_by("id").agg("player", "uses", "last").iter_rows():
        real = [each for each in zip(dates, counts, names, strict=True) if fold(each[2]) != fold(player)]
        latest = fold(max(real)[2]) if real else fold(player)
        chosen[player] = best_spelling({name: n for name, n in zip(names, counts, strict=True) if fold(name) == latest})
    countries = seen.drop_nulls("country").group_by("id").agg(pl.col("country").sort_by("date", "country").last())
    players = (
        uses.group_by("id")
        .agg(pl.min("at"), pl.col("player").drop_nulls().first())
        .join(countries, on="id", how="left")
    )
    players = players.join(listed.drop("at"), on="id", how="left")
    return players.select(
        "id",
        "at",
        "listed_country",
        name=pl.coalesce(
            "listed_name",
            pl.col("id").replace_strict(chosen, default=None, return_dtype=pl.String),
            "player",
            "id",
        ),
        pin=pl.when(~pl.col("id").str.starts_with(NAME_ID)).then("id"),
        has_pin=~pl.col("id").str.starts_with(NAME_ID),
        country=pl.coalesce("listed_country", "country"),
        anonymous=pl.col("anonymous").fill_null(False),
    ).sort("id")
