"""Rows that tell of the same game: its two sides, a file saved twice, or a pairing and its result."""

import polars as pl

from its_analytics.ingest.findings import SHEET, SHEET_OF, Log
from its_analytics.ingest.frames import swap_sides

_PAIR = ["event_n", "low", "high"]
_SCORES = ("op_1", "op_2", "vp_1", "vp_2", "forfeit")
_DETAILS = ("scenario", "first_turn", "faction_1", "faction_2", "date")
_FILLED = (*_SCORES, *_DETAILS, "tp_1", "tp_2", "country_1", "country_2", "points", "tier", "winner")


def _from_both_sides(games: pl.DataFrame, log: Log) -> pl.DataFrame:
    """Adds `two_sided`. Without rounds, only a whole sheet can tell a game's other side from a return match."""
    games = games.with_columns(
        two_sided=pl.col("own_side") & (pl.col("round").is_not_null() | pl.col("op_2").is_null())
    )
    unsure = games.filter(pl.col("own_side") & ~pl.col("two_sided") & ~pl.col("is_bye")).with_columns(sheet=SHEET_OF)
    if unsure.is_empty():
        return games
    both_ways = pl.col("id_1").n_unique() == 2
    meeting = ["sheet", *_PAIR, "date"]
    unsure = unsure.with_columns(
        low_op=pl.when("flipped").then("op_2").otherwise("op_1"),
        high_op=pl.when("flipped").then("op_1").otherwise("op_2"),
    )
    unsure = unsure.with_columns(mirrored=both_ways.over(meeting), agreed=both_ways.over(*meeting, "low_op", "high_op"))
    unsure = unsure.with_columns(both=(pl.col("mirrored").all() | (pl.col("agreed").mean() > 0.5)).over("sheet"))
    message = (
        'This may be the other side of another row with "{player_1}" and "{player_2}", but counts as a game of its own.'
    )
    log.each(
        unsure.filter(pl.col("agreed") & pl.col("flipped") & ~pl.col("both")),
        "warning",
        "possible_mirror",
        message,
        "Remove it, or add rounds.",
    )
    return games.with_columns(pl.col("two_sided") | SHEET_OF.is_in(unsure.filter("both")["sheet"].unique().to_list()))


def _number_meetings(games: pl.DataFrame) -> pl.DataFrame:
    """Adds `meeting`, which with event, players and round is a game's key. Without rounds it is the date and nth."""
    if not games["round"].null_count():
        return games.with_columns(meeting=pl.lit(None, pl.Int64))
    day = [*_PAIR, "date"]
    direction = pl.col("two_sided") & pl.col("flipped")
    games = games.with_columns(nth=pl.int_range(pl.len()).over("file", *day, direction, order_by=["round", "at"]))
    if games["round"].null_count() < games.height:  # a copy without rounds takes them from a copy with
        rounded = games.drop_nulls("round").group_by(*day, "nth").agg(lent=pl.min("round"), lender=pl.min("file"))
        games = games.join(rounded, on=[*day, "nth"], how="left", nulls_equal=True, maintain_order="left")
        games = games.with_columns(
            pl.col("round").fill_null(pl.when(pl.col("lender") != pl.col("file")).then("lent"))
        ).drop("lent", "lender")
    return games.with_columns(
        meeting=pl.when(pl.col("round").is_null()).then(pl.col("date").cast(pl.Int64) * SHEET + pl.col("nth"))
    ).drop("nth")


def _report_differences(copies: pl.DataFrame, key: list[str], log: Log) -> None:
    for name in (*_SCORES, *_DETAILS):
        given = copies.drop_nulls(name)
        given = given.with_columns(theirs=pl.first(name).over(key), their_at=pl.first("at").over(key))
        differing = given.filter((pl.col(name) != pl.col("theirs")) & log.sound())
        whose = {"1": " of {one}", "2": " of {two}"}.get(name[-1], "")
        label = (name[:2].upper() if name[:3] in ("op_", "vp_") else name.rstrip("_12")) + whose
        differing = differing.with_columns(
            one=pl.coalesce("player_1", "id_1"), two=pl.coalesce("player_2", "id_2", pl.lit("BYE"))
        )
        differing = differing.with_columns(
            there=pl.Series([log.place(at) for at in differing["their_at"]], dtype=pl.String)
        )
        message = (
            f"{{one}} against {{two}} is written twice: the {label} is {{{name}}} here, but {{theirs}} in {{there}}."
        )
        if name in _SCORES:
            log.each(differing, "error", "two_results", message, "Correct or remove one of the rows.", name)
        else:
            log.each(differing, "warning", "two_details", message, "The latter counts.", name)


def merge_copies(games: pl.DataFrame, log: Log) -> pl.DataFrame:
    """One row per game, with what any copy knows. `mirror_at` is the row that gave its other side."""
    files = sorted({source.file.name for source in log.sources}, key=lambda name: (len(name), name))
    preference = {name: n for n, name in enumerate(files)}  # "Cup.csv" before "Cup (1).csv"
    games = games.with_columns(
        file=log.per_file(preference, pl.Int32),
        low=pl.min_horizontal("id_1", "id_2"),
        high=pl.when(~pl.col("is_bye")).then(pl.max_horizontal("id_1", "id_2")),
        flipped=(pl.col("id_1") > pl.col("id_2")).fill_null(False),
        mirror_at=pl.lit(None, pl.Int64),
    )
    games = _number_meetings(_from_both_sides(games, log))
    key = [*_PAIR, "round", "meeting"]
    games = games.with_columns(repeated=pl.len().over(key) > 1)
    if games["repeated"].any():
        unplayed = pl.all_horizontal(pl.col("op_1", "op_2", "forfeit").is_null()) & ~pl.col("is_bye")
        copies = games.filter("repeated").with_columns(unplayed=unplayed).sort("unplayed", "file", "at")
        copies = swap_sides(copies, pl.col("flipped") != pl.first("flipped").over(key))
        _report_differences(copies, key, log)
        other_side = (
            pl.col("two_sided") & (pl.first("at") // SHEET == SHEET_OF) & (pl.col("flipped") != pl.first("flipped"))
        )
        copies = copies.with_columns(
            kept_at=pl.first("at").over(key), mirror_at=pl.col("at").filter(other_side).first().over(key)
        )
        spare = copies.filter(
            (pl.col("at") != pl.col("kept_at")) & pl.col("at").ne_missing(pl.col("mirror_at")) & log.sound()
        )
        log.each(
            spare,
            "warning",
            "duplicate",
            lambda row: (
                f"{'This pairing has its result' if row['unplayed'] else 'This game is also'} "
                f"in {log.place(row['kept_at'])}, and counts once."
            ),
            "",
            left_out=True,
        )
        kept = copies.with_columns(pl.col(name).drop_nulls().first().over(key) for name in _FILLED).unique(
            key, keep="first", maintain_order=True
        )
        games = pl.concat([games.filter(~pl.col("repeated")), kept.select(games.columns)]).sort("n")
    return games.drop("file", "flipped", "meeting", "repeated")
