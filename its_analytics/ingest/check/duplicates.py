"""Rows that tell of the same game: its two sides, a file saved twice, or a pairing and its result."""

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import swap_sides, who
from its_analytics.ingest.schema import DETAILS, quantity_of
from its_analytics.ingest.sources import SHEET_OF

# A game's two players, whichever side they are on.
PAIR = {
    "low": pl.min_horizontal("id_1", "id_2"),
    "high": pl.when(~pl.col("is_bye")).then(pl.max_horizontal("id_1", "id_2")),
}
_PLAYERS = ["event_n", *PAIR]
_GAME = [*_PLAYERS, "round", "meeting"]
_SCORES = ("op_1", "op_2", "vp_1", "vp_2", "forfeit")
DETAILS_CHECKED = ("scenario", "first_turn", "faction_1", "faction_2", "date")
FILLED = (
    *(*_SCORES, *DETAILS_CHECKED, *DETAILS, "points", "tier", "winner", "time", "cut"),
    *(f"{name}_{side}" for name in ("tp", "country", "army", "list_points") for side in (1, 2)),
)


def _from_both_sides(games: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    """Adds `two_sided`. Without rounds, only a whole sheet can tell a game's other side from a return match."""
    games = games.with_columns(
        two_sided=pl.col("own_side") & (pl.col("round").is_not_null() | pl.col("op_2").is_null())
    )
    unsure = games.filter(pl.col("own_side") & ~pl.col("two_sided") & ~pl.col("is_bye")).with_columns(sheet=SHEET_OF)
    if unsure.is_empty():
        return games
    both_ways = pl.col("id_1").n_unique() == 2
    meeting = ["sheet", *_PLAYERS, "date"]
    unsure = unsure.with_columns(
        low_op=pl.when("flipped").then("op_2").otherwise("op_1"),
        high_op=pl.when("flipped").then("op_1").otherwise("op_2"),
    )
    unsure = unsure.with_columns(mirrored=both_ways.over(meeting), agreed=both_ways.over(*meeting, "low_op", "high_op"))
    unsure = unsure.with_columns(both=(pl.col("mirrored").all() | (pl.col("agreed").mean() > 0.5)).over("sheet"))
    findings.each("possible_mirror", unsure.filter(pl.col("agreed") & pl.col("flipped") & ~pl.col("both")))
    in_grid = findings.sources.per_sheet(lambda source: source.is_grid, pl.Boolean)
    findings.each("return_match", unsure.filter(in_grid, "mirrored", "flipped", ~pl.col("agreed"), ~pl.col("both")))
    return games.with_columns(pl.col("two_sided") | SHEET_OF.is_in(unsure.filter("both")["sheet"].unique().to_list()))


def _number_meetings(games: pl.DataFrame) -> pl.DataFrame:
    """Adds `meeting`, which with event, players and round is a game's key. Without rounds it is the date and nth."""
    if not games["round"].null_count():
        return games.with_columns(meeting=pl.lit(None, pl.Int64))
    day = [*_PLAYERS, "date"]
    direction = pl.col("two_sided") & pl.col("flipped")
    file = pl.when(~pl.col("in_log")).then("file")  # the logs are one, as their copies are gone
    games = games.with_columns(nth=pl.int_range(pl.len()).over(file, *day, direction, order_by=["round", "time", "at"]))
    if games["round"].null_count() < games.height:  # a copy without rounds takes them from a copy with
        rounded = games.drop_nulls("round").group_by(*day, "nth").agg(lent=pl.min("round"), lender=pl.min("file"))
        games = games.join(rounded, on=[*day, "nth"], how="left", nulls_equal=True, maintain_order="left")
        games = games.with_columns(
            pl.col("round").fill_null(pl.when(pl.col("lender") != pl.col("file")).then("lent"))
        ).drop("lent", "lender")
    return games.with_columns(
        meeting=pl.when(pl.col("round").is_null()).then(pl.struct("date", "nth").rank("dense"))
    ).drop("nth")


def _first(side: int) -> pl.Expr:
    """A side's player, as the first copy spells them."""
    return who(side).first().over(_GAME)


def check_agreement(copies: pl.DataFrame, name: str, game: list[str], code: str, findings: Findings) -> None:
    """Where a copy gives `name`, it must be that of the game's first copy that does. `one` and `two` name the sides."""
    given = copies.drop_nulls(name).with_columns(theirs=pl.first(name).over(game), there=pl.first("at").over(game))
    whose = {"1": pl.col("one"), "2": pl.col("two")}.get(name[-1])
    differing = given.filter((pl.col(name) != pl.col("theirs")) & findings.has_no_error())
    findings.each(code, differing, own=pl.col(name), quantity=quantity_of(name), whose=whose)


def _check_copies(copies: pl.DataFrame, findings: Findings) -> None:
    named = pl.when(pl.col("winner") == 1).then(_first(1)).when(pl.col("winner") == 2).then(_first(2))
    winner = pl.when(pl.col("by_winner") & pl.col("winner").is_not_null()).then(named.fill_null("nobody"))
    copies = copies.with_columns(one=who(1), two=pl.coalesce(who(2), pl.lit("BYE")), winner=winner)
    for name in (*_SCORES, "winner", *DETAILS_CHECKED):
        check_agreement(copies, name, _GAME, "two_details" if name in DETAILS_CHECKED else "two_results", findings)


def _merge(copies: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    """Keeps the first copy of each game, and fills its blanks from the others. A result goes before a mere pairing."""
    unplayed = pl.all_horizontal(pl.col("op_1", "op_2", "forfeit").is_null()) & ~pl.col("is_bye")
    unplayed &= ~(pl.col("by_winner") & pl.col("winner").is_not_null())
    copies = copies.with_columns(unplayed=unplayed).sort("unplayed", "by_winner", "file", "time", "at", "n")
    copies = swap_sides(copies, pl.col("flipped") != pl.first("flipped").over(_GAME))
    _check_copies(copies, findings)
    other_side = pl.col("two_sided") & (SHEET_OF.first() == SHEET_OF) & (pl.col("flipped") != pl.first("flipped"))
    copies = copies.with_columns(
        there=pl.first("at").over(_GAME), mirror_at=pl.col("at").filter(other_side).first().over(_GAME)
    )
    spare = copies.filter(
        (pl.col("at") != pl.col("there")) & pl.col("at").ne_missing(pl.col("mirror_at")) & findings.has_no_error()
    )
    findings.each("duplicate", spare.filter(~pl.col("unplayed")))
    findings.each("pairing_has_result", spare.filter("unplayed"))
    copies = copies.with_columns(pl.col(name).drop_nulls().first().over(_GAME) for name in FILLED)
    return copies.unique(_GAME, keep="first", maintain_order=True)


def merge_copies(games: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    """One row per game, with what any copy knows. `mirror_at` is the row that gave its other side."""
    games = games.with_columns(
        **PAIR,
        file=findings.sources.preference(),
        flipped=(pl.col("id_1") > pl.col("id_2")).fill_null(False),
        mirror_at=pl.lit(None, pl.Int64),
    )
    games = _number_meetings(_from_both_sides(games, findings)).with_columns(repeated=pl.len().over(_GAME) > 1)
    if games["repeated"].any():
        kept = _merge(games.filter("repeated"), findings).select(games.columns)
        games = pl.concat([games.filter(~pl.col("repeated")), kept]).sort("n")
    return games.drop(*PAIR, "file", "flipped", "meeting", "repeated")
