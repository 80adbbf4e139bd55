"""Applies the rulings that change a date, make a league, or annul an event or a game."""

import polars as pl

from its_analytics.ingest.frames import apply
from its_analytics.ingest.identify.events import LONGEST_GAP, Group
from its_analytics.ingest.identify.matcher import RulingMatcher
from its_analytics.ingest.parse.dates import readings
from its_analytics.ingest.rulings import COPY_OF, LEAGUE, Match, Ruling
from its_analytics.ingest.sources import Sources
from its_analytics.names.cuts import CUT
from its_analytics.names.events import event_key
from its_analytics.text import fold


def _with_event_key(rows: pl.DataFrame, sources: Sources) -> pl.DataFrame:
    stem = sources.per_sheet(lambda source: event_key(source.file.stem), pl.String)
    return rows.with_columns(key=pl.coalesce(apply(rows, "event", event_key), stem))


def namesake_of(ruling: Ruling) -> str:
    """The name under which a namesake is listed, such as "John Smith (Austin Open)"."""
    return f"{ruling.player} ({ruling.value or ruling.event})"


def rename_namesakes(rows: pl.DataFrame, rulings: list[Ruling], sources: Sources) -> tuple[pl.DataFrame, list[Ruling]]:
    """A `different` ruling with an event and one player makes that name a separate player in that event.

    It also gives the rulings that found any rows.
    """
    rulings = [ruling for ruling in rulings if ruling.makes_namesake]
    if not rulings:
        return rows, []
    rows, applied = _with_event_key(rows, sources), []
    for ruling in rulings:
        in_event = pl.col("key") == event_key(ruling.event or "")
        if ruling.date:
            in_event &= ((pl.col("date") - ruling.date).abs() <= LONGEST_GAP).fill_null(True)
        for player, pin in (("player_1", "pin_1"), ("player_2", "pin_2")):
            is_meant = (in_event & (apply(rows, player, fold) == fold(ruling.player or ""))).fill_null(False)
            if rows.select(is_meant.any()).item():
                name = pl.when(is_meant).then(pl.lit(namesake_of(ruling))).otherwise(player)
                rows = rows.with_columns(name.alias(player), pl.when(~is_meant).then(pin).alias(pin))
                applied.append(ruling)
    return rows.drop("key"), applied


def apply_date_rulings(
    rows: pl.DataFrame, rulings: list[Ruling], sources: Sources
) -> tuple[pl.DataFrame, list[Ruling]]:
    """A `same` ruling with an event and no player moves rows from `date` to the day in `value`, or makes a league.

    It also gives the rulings that found any rows.
    """
    rulings = [ruling for ruling in rulings if ruling.ruling == "same" and ruling.event and not ruling.player]
    if not rulings:
        return rows, []
    rows, applied = _with_event_key(rows, sources), []
    for ruling in rulings:
        chosen = pl.col("key") == event_key(ruling.event or "")
        days = set(readings(ruling.value or "")) - {None}
        if ruling.value == LEAGUE:
            column, new = "kind", pl.col("kind").fill_null(LEAGUE)
        elif ruling.date and len(days) == 1:
            column, new = "date", pl.lit(days.pop())
            chosen &= pl.col("date") == ruling.date
        else:
            continue
        if rows.select(chosen.any()).item():
            rows = rows.with_columns(pl.when(chosen).then(new).otherwise(column).alias(column))
            applied.append(ruling)
    return rows.drop("key"), applied


def _annul(rows: pl.DataFrame, at: int, match: Match, matcher: RulingMatcher) -> None:
    addresses = pl.concat(rows[name] for name in ("at", "mirror_at") if name in rows.columns)
    matcher.findings.drop_rows(set(addresses.drop_nulls()), "annulled", at)
    players = pl.concat([rows["id_1"], rows["id_2"]]).drop_nulls().unique().sort()
    pair = pl.min_horizontal("id_1", "id_2").alias("low"), pl.max_horizontal("id_1", "id_2").alias("high")
    games = rows.drop_nulls("id_2").select("round", "date", *pair).n_unique()
    matcher.matched[at] = match._replace(games=games, players=tuple(players))


def annul_events(rows: pl.DataFrame, groups: list[Group], matcher: RulingMatcher) -> pl.DataFrame:
    """Drops the annulled events, and gives the rows of the others."""
    annulled = []
    for ruling in matcher.of("annul"):
        if not ruling.player and (n := matcher.event(ruling)) is not None:
            annulled.append(n)
            _annul(rows.filter(event_n=n), ruling.at, matcher.match(n), matcher)
            games = matcher.matched[ruling.at].games
            matcher.findings.add("event_annulled", ruling.at, name=groups[n].name, games=games)
    for n in annulled:
        groups[n].is_dropped = True
    return rows.filter(~pl.col("event_n").is_in(annulled).fill_null(False)) if annulled else rows


def drop_copied_events(rows: pl.DataFrame, groups: list[Group], matcher: RulingMatcher) -> pl.DataFrame:
    """Drops each event that a ruling calls a copy, as long as its original is there."""
    for ruling in matcher.of("same"):
        if not (ruling.value or "").startswith(COPY_OF):
            continue
        copies, originals = matcher.events(ruling), matcher.events(Ruling("same", (ruling.value or "")[len(COPY_OF) :]))
        if len(copies) == 1 and set(originals) - set(copies):
            [n] = copies
            matcher.matched[ruling.at] = matcher.match(n)
            matcher.findings.drop_rows(set(rows.filter(event_n=n)["at"]), "copy_dropped", ruling.at)
            groups[n].is_dropped = True
            rows = rows.filter(pl.col("event_n").ne_missing(n))
    return rows


def _games_named(ruling: Ruling, event_n: int, players: list[str | None]) -> pl.Expr:
    """A game is named by a player and its round. Where that is not enough, `other` and its date name it too."""
    named = pl.col("event_n") == event_n
    for player in players:
        named &= (pl.col("id_1") == player) | pl.col("id_2").eq_missing(player)
    if ruling.round:
        named &= (pl.col("round") == ruling.round) | pl.col("cut").eq_missing(ruling.round - CUT)
    elif ruling.date and ruling.other:
        named &= pl.col("date") == ruling.date
    return named.fill_null(False)


def annul_games(games: pl.DataFrame, matcher: RulingMatcher) -> pl.DataFrame:
    annulled = []
    for ruling in matcher.of("annul"):
        if not ruling.player or (n := matcher.event(ruling)) is None:
            continue
        own = games.filter(event_n=n)
        entrants = {*own["id_1"], *own["id_2"]}
        players = [matcher.player(ruling, text, entrants) for text in (ruling.player, ruling.other) if text]
        if None in players:
            continue
        found = games.filter(named := _games_named(ruling, n, players))
        if found.height > 1:
            matcher.warn_unclear(ruling, [matcher.findings.place(at) for at in found["at"]])
        elif found.height:
            one, two, number, day = found.select("id_1", "id_2", "round", "date").row(0)
            match = matcher.match(n, players[0], two if one == players[0] else one)
            _annul(found, ruling.at, match._replace(game_round=number, game_date=day), matcher)
            annulled.append(games.select(named).to_series())
    return games.filter(~pl.any_horizontal(annulled)) if annulled else games
