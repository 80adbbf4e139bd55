"""Files that are copies of an event under another name, as "Cup (1).csv" is of "Cup.csv"."""

import polars as pl

from its_analytics.ingest.identify.events import Group

Link = tuple[int, int]  # two events that are one


def _sharing_a_game(rows: pl.DataFrame, named_by_file: pl.Expr) -> list[Link]:
    games = rows.drop_nulls("id_2").select(
        "event_n", "round", "date", low=pl.min_horizontal("id_1", "id_2"), high=pl.max_horizontal("id_1", "id_2")
    )
    shared = games.filter(named_by_file).unique().join(games, on=["date", "low", "high"])
    same_round = (pl.col("round") == pl.col("round_right")).fill_null(True)
    return shared.filter(same_round).select("event_n", "event_n_right").unique().rows()


def _sharing_all_players(rows: pl.DataFrame, named_by_file: pl.Expr, start: pl.Expr) -> list[Link]:
    """A final table has no games, so we compare its date and its players."""
    players = pl.col("id_1").append(pl.col("id_2")).drop_nulls().unique().sort().str.join("\n")
    fields = rows.group_by("event_n").agg(pl.col("is_placing").all(), players=players).with_columns(date=start)
    same = fields.filter(named_by_file).join(fields, on=["date", "players"])
    return same.filter(pl.col("is_placing") | pl.col("is_placing_right")).select("event_n", "event_n_right").rows()


def join_copies(rows: pl.DataFrame, groups: list[Group]) -> None:
    """Merges an event that is named only by its file into another that has one of its games on the same day."""
    if not any(group.named_by_file for group in groups):
        return
    start = pl.lit(pl.Series([group.dates[0] for group in groups])).gather(pl.col("event_n"))
    named_by_file = pl.col("event_n").is_in([n for n, group in enumerate(groups) if group.named_by_file])
    rows = rows.drop_nulls("event_n").with_columns(pl.col("date").fill_null(start))
    links = _sharing_a_game(rows, named_by_file)
    if rows["is_placing"].any():
        links += _sharing_all_players(rows, named_by_file, start)
    without_games = set(rows.group_by("event_n").agg(pl.col("is_placing").all()).filter("is_placing")["event_n"])

    def original_first(n: int) -> tuple[object, ...]:
        """Prefers a written name, then having games, then a row in events.csv, and then the shorter name."""
        group, (folder, name) = groups[n], groups[n].key
        return group.named_by_file, n in without_games, not group.listings, len(name), name, folder or ""

    joined_to: dict[int, int] = {}

    def root(n: int) -> int:
        return root(joined_to[n]) if n in joined_to else n

    for one, other in sorted(links, key=lambda link: original_first(link[1])):
        original_n, copy_n = sorted((root(one), root(other)), key=original_first)
        original, copy = groups[original_n], groups[copy_n]
        if original is not copy and copy.named_by_file:
            joined_to[copy_n] = original_n
            copy.is_dropped = True
            original.parts += copy.parts
            original.listings += copy.listings
            original.dates = sorted({*original.dates, *copy.dates})
