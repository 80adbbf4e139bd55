"""Files that are copies of an event under another name, as "Cup (1).csv" is of "Cup.csv"."""

import polars as pl

from its_analytics.ingest.identify.events import Group

Link = tuple[int, int]  # two events that are one


def _sharing_a_game(rows: pl.DataFrame, by_stem: pl.Expr) -> list[Link]:
    games = rows.drop_nulls("id_2").select(
        "event_n", "round", "date", low=pl.min_horizontal("id_1", "id_2"), high=pl.max_horizontal("id_1", "id_2")
    )
    shared = games.filter(by_stem).unique().join(games, on=["date", "low", "high"])
    same_round = (pl.col("round") == pl.col("round_right")).fill_null(True)
    return shared.filter(same_round).select("event_n", "event_n_right").unique().rows()


def _sharing_a_field(rows: pl.DataFrame, by_stem: pl.Expr, start: pl.Expr) -> list[Link]:
    """A final table has no games, and is known by its day and its players."""
    players = pl.col("id_1").append(pl.col("id_2")).drop_nulls().unique().sort().str.join("\n")
    fields = rows.group_by("event_n").agg(pl.col("is_placing").all(), players=players).with_columns(date=start)
    same = fields.filter(by_stem).join(fields, on=["date", "players"])
    return same.filter(pl.col("is_placing") | pl.col("is_placing_right")).select("event_n", "event_n_right").rows()


def join_copies(rows: pl.DataFrame, groups: list[Group]) -> list[Group]:
    """Where only a stem names an event, the date stands in: one that shares a game with another is that event."""
    if not any(group.by_stem for group in groups):
        return groups
    start = pl.lit(pl.Series([group.dates[0] for group in groups])).gather(pl.col("event_n"))
    by_stem = pl.col("event_n").is_in([n for n, group in enumerate(groups) if group.by_stem])
    rows = rows.drop_nulls("event_n").with_columns(pl.col("date").fill_null(start))
    links = _sharing_a_game(rows, by_stem)
    if rows["is_placing"].any():
        links += _sharing_a_field(rows, by_stem, start)
    only_placings = set(rows.group_by("event_n").agg(pl.col("is_placing").all()).filter("is_placing")["event_n"])

    def claim(n: int) -> tuple[object, ...]:
        """The lowest keeps its name: a written one, then one with games, a listed one, and the shortest."""
        group, (folder, name) = groups[n], groups[n].key
        return group.by_stem, n in only_placings, not group.listed, len(name), name, folder or ""

    into = list(range(len(groups)))

    def root(n: int) -> int:
        return n if into[n] == n else root(into[n])

    for one, other in sorted(links, key=lambda link: claim(link[1])):
        keeper, copy = sorted((root(one), root(other)), key=claim)
        if keeper != copy and groups[copy].by_stem:
            into[copy] = keeper
            groups[keeper].parts += [part | {"name": None} for part in groups[copy].parts]
            groups[keeper].listed += [row | {"name": None} for row in groups[copy].listed]
            groups[keeper].dates = sorted({*groups[keeper].dates, *groups[copy].dates})
    return [group for n, group in enumerate(groups) if into[n] == n]
