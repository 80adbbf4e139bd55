"""What rulings do to events and games: another date, one league, or no longer counting."""

import polars as pl

from its_analytics.ingest.context import Context
from its_analytics.ingest.frames import apply
from its_analytics.ingest.identify.events import Group
from its_analytics.ingest.identify.matcher import RulingMatcher
from its_analytics.ingest.parse.dates import readings
from its_analytics.ingest.rulings import LEAGUE, Match
from its_analytics.names.cuts import CUT
from its_analytics.names.events import event_key
from its_analytics.text import fold


def join_dates(rows: pl.DataFrame, matcher: RulingMatcher) -> pl.DataFrame:
    """`same` with an event and no player: its rows of `date` are of the day in `value`, or all are one league."""
    rulings = [ruling for ruling in matcher.of("same") if ruling.event and not ruling.player]
    if not rulings:
        return rows
    stem = matcher.findings.sources.per_sheet(lambda source: event_key(source.file.stem), pl.String)
    rows = rows.with_columns(key=pl.coalesce(apply(rows, "event", event_key), stem))
    for ruling in rulings:
        named, days = pl.col("key") == event_key(ruling.event or ""), set(readings(ruling.value or "")) - {None}
        if fold(ruling.value or "") == LEAGUE:
            column, new = "kind", pl.col("kind").fill_null(LEAGUE)
        elif ruling.date and len(days) == 1:
            column, new, named = "date", pl.lit(days.pop()), named & (pl.col("date") == ruling.date)
        else:
            continue
        if rows.select(named.any()).item():
            rows = rows.with_columns(pl.when(named).then(new).otherwise(column).alias(column))
            matcher.matched[ruling.at] = Match()
    return rows.drop("key")


def _annul(rows: pl.DataFrame, at: int, match: Match, matcher: RulingMatcher) -> None:
    addresses = pl.concat(rows[name] for name in ("at", "mirror_at") if name in rows.columns)
    matcher.findings.annul(set(addresses.drop_nulls()), at)
    players = pl.concat([rows["id_1"], rows["id_2"]]).drop_nulls().unique().sort()
    pair = pl.min_horizontal("id_1", "id_2").alias("low"), pl.max_horizontal("id_1", "id_2").alias("high")
    games = rows.drop_nulls("id_2").select("round", "date", *pair).n_unique()
    matcher.matched[at] = match._replace(games=games, players=tuple(players))


def annul_events(
    rows: pl.DataFrame, groups: list[Group], context: Context, matcher: RulingMatcher
) -> tuple[pl.DataFrame, list[Group], pl.DataFrame]:
    """The rows, the groups and events.csv, without the events that are annulled."""
    gone = []
    for ruling in matcher.of("annul"):
        if not ruling.player and (n := matcher.event(ruling)) is not None:
            gone.append(groups[n])
            own = pl.col("part").is_in([part["part"] for part in groups[n].parts])
            _annul(rows.filter(own), ruling.at, matcher.match(n), matcher)
            matcher.findings.add(
                "event_annulled", ruling.at, name=groups[n].name, games=matcher.matched[ruling.at].games
            )
    if not gone:
        return rows, groups, context.events
    parts, listed = [p["part"] for g in gone for p in g.parts], [row["at"] for g in gone for row in g.listed]
    kept = [group for group in groups if group not in gone]
    return rows.filter(~pl.col("part").is_in(parts)), kept, context.events.filter(~pl.col("at").is_in(listed))


def annul_games(games: pl.DataFrame, matcher: RulingMatcher) -> pl.DataFrame:
    """A game is named by a player and its round; or, where that is not enough, by `other` and its date too."""
    gone = pl.Series([False]).new_from_index(0, games.height)
    for ruling in matcher.of("annul"):
        if not ruling.player or (n := matcher.event(ruling)) is None:
            continue
        named = pl.col("event_n") == n
        entrants = set(games.filter(named).select(pl.col("id_1").append(pl.col("id_2"))).to_series())
        people = [matcher.player(ruling, text, entrants) for text in (ruling.player, ruling.other) if text]
        if None in people:
            continue
        for player in people:
            named &= (pl.col("id_1") == player) | pl.col("id_2").eq_missing(player)
        if ruling.round:
            named &= (pl.col("round") == ruling.round) | pl.col("cut").eq_missing(ruling.round - CUT)
        elif ruling.date and ruling.other:
            named &= pl.col("date") == ruling.date
        found = games.filter(named)
        if found.height > 1:
            places = [matcher.findings.place(at) for at in found["at"]]
            matcher.findings.add("ruling_unclear", ruling.at, options=places)
        elif found.height:
            opponent = ({*found.select("id_1", "id_2").row(0)} - {people[0]} or {None}).pop()
            _annul(found, ruling.at, matcher.match(n, people[0], opponent), matcher)
            gone |= games.select(named.fill_null(False)).to_series()
    return games.filter(~gone) if gone.any() else games
