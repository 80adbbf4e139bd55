"""Several rows may tell of one game: its two sides, a file that was saved twice, or a pairing and its result."""

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import swap_sides, who
from its_analytics.ingest.schema import DETAILS, quantity_of
from its_analytics.ingest.sources import GRID, SHEET_OF, Sources

# The ids of a game's two players in alphabetical order, whichever side they are on. A bye has no `high`.
PAIR = {
    "low": pl.min_horizontal("id_1", "id_2"),
    "high": pl.when(~pl.col("is_bye")).then(pl.max_horizontal("id_1", "id_2")),
}
# In a long list of games without rounds, we take equal results for rematches if their share is below this.
_REPEATS_BY_CHANCE = 1 / 1000
_PAIR_IN_EVENT = ["event_n", *PAIR]
_GAME = [*_PAIR_IN_EVENT, "round", "meeting"]

_SCORES = ("op_1", "op_2", "vp_1", "vp_2", "forfeit")  # Copies that differ in one of these are an error.
AGREED_DETAILS = ("scenario", "first_turn", "faction_1", "faction_2", "date")  # A difference here is a warning.
# Where the copy that counts has a blank in one of these, another copy fills it.
SHARED_BY_COPIES = (
    *_SCORES,
    *AGREED_DETAILS,
    *DETAILS,
    *("points", "tier", "winner", "time", "cut"),
    *(f"{name}_{side}" for name in ("tp", "country", "army", "list_points", "lists") for side in (1, 2)),
)


def _mark_two_sided(games: pl.DataFrame, sources: Sources, findings: Findings) -> pl.DataFrame:
    """Adds `two_sided`, which says that a row with the players the other way round is the same game.

    Without rounds, such a row may also be a return match. We then judge by the whole sheet. It is two-sided if
    most games have one with the same score, or if its sides are player and opponent and every game has one.
    """
    is_surely_two_sided = pl.col("own_side") & (pl.col("round").is_not_null() | pl.col("op_2").is_null())
    games = games.with_columns(two_sided=is_surely_two_sided)
    could_repeat = pl.col("round").is_null() & pl.col("op_1").is_not_null() & ~pl.col("in_log")
    unsure = games.filter(pl.col("own_side") | could_repeat, ~pl.col("two_sided"), ~pl.col("is_bye"))
    if unsure.is_empty():
        return games

    unsure = unsure.with_columns(
        sheet=SHEET_OF,
        low_op=pl.when("high_is_first").then("op_2").otherwise("op_1"),
        high_op=pl.when("high_is_first").then("op_1").otherwise("op_2"),
    )
    meeting = ["sheet", *_PAIR_IN_EVENT, "date"]
    is_written_both_ways = pl.col("id_1").n_unique() == 2
    result = [*meeting, "low_op", "high_op"]
    unsure = unsure.with_columns(
        has_mirror=is_written_both_ways.over(meeting),
        has_equal_mirror=is_written_both_ways.over(result),
    )
    is_all_mirrored = (pl.col("own_side") & pl.col("has_mirror")).all()
    is_two_sided_sheet = (is_all_mirrored | (pl.col("has_equal_mirror").mean() > 0.5)).over("sheet")
    unsure = unsure.with_columns(two_sided=is_two_sided_sheet)

    side = pl.col("two_sided") & pl.col("high_is_first")
    is_repeat = pl.int_range(pl.len()).over(*result, side) > 0
    repeats = unsure.with_columns(is_repeat=is_repeat).with_columns(share=pl.mean("is_repeat").over("sheet"))
    repeats = repeats.filter("is_repeat").with_columns(one=who(1), two=who(2))
    is_rare = (pl.col("share") < _REPEATS_BY_CHANCE) & ~pl.col("own_side")
    findings.each("possible_mirror", repeats.filter(~is_rare))
    findings.each("repeated_result", repeats.filter(is_rare))
    counted_twice = unsure.filter("has_mirror", ~pl.col("two_sided"), ~pl.col("has_equal_mirror"))
    in_grid = sources.per_sheet(lambda source: source.layout == GRID, pl.Boolean)
    findings.each("return_match", counted_twice.filter(in_grid), one=who(1), two=who(2))
    two_sided_sheets = unsure.filter("two_sided")["sheet"].unique().to_list()
    return games.with_columns(pl.col("two_sided") | SHEET_OF.is_in(two_sided_sheets))


def _copy_rounds_between_files(games: pl.DataFrame, same_game: list[str]) -> pl.DataFrame:
    """A game without a round takes it from its copy in another file."""
    known = games.drop_nulls("round").group_by(same_game).agg(known_round=pl.min("round"), known_in=pl.min("file_rank"))
    games = games.join(known, on=same_game, how="left", nulls_equal=True, maintain_order="left")
    copied = pl.when(pl.col("known_in") != pl.col("file_rank")).then("known_round")
    return games.with_columns(pl.col("round").fill_null(copied)).drop("known_round", "known_in")


def _number_meetings(games: pl.DataFrame) -> pl.DataFrame:
    """Adds `meeting`, which tells apart the games of two players where no round is written.

    Their second game of a day in one file is the same game as their second game of that day in another file.
    """
    if not games["round"].null_count():
        return games.with_columns(meeting=pl.lit(None, pl.Int64))
    day = [*_PAIR_IN_EVENT, "date"]
    is_second_side = pl.col("two_sided") & pl.col("high_is_first")
    file = pl.when(~pl.col("in_log")).then("file_rank")  # All logs count as one file, as their copies are gone.
    nth_of_day = pl.int_range(pl.len()).over(file, *day, is_second_side, order_by=["round", "time", "at"])
    games = games.with_columns(nth_of_day=nth_of_day)
    if games["round"].null_count() < games.height:
        games = _copy_rounds_between_files(games, [*day, "nth_of_day"])
    meeting = pl.when(pl.col("round").is_null()).then(pl.struct("date", "nth_of_day").rank("dense"))
    return games.with_columns(meeting=meeting).drop("nth_of_day")


def check_agreement(copies: pl.DataFrame, column: str, game: list[str], code: str, findings: Findings) -> None:
    """Raises `code` for each copy whose value in a column differs from the first value given for its game.

    `game` lists the columns that identify a game. The columns `one` and `two` must hold the players' names.
    """
    given = copies.drop_nulls(column)
    given = given.with_columns(theirs=pl.first(column).over(game), there=pl.first("at").over(game))
    differing = given.filter(pl.col(column) != pl.col("theirs"), findings.has_no_error())
    whose = None
    if column.endswith("_1"):
        whose = pl.col("one")
    elif column.endswith("_2"):
        whose = pl.col("two")
    differing = differing.drop("n").with_columns(holds=pl.concat_list("there"))
    findings.each(code, differing, own=pl.col(column), quantity=quantity_of(column), whose=whose)


def _check_copies(copies: pl.DataFrame, findings: Findings) -> None:
    # The first copy's spelling is used, so that two spellings of the winner do not differ.
    winner_name = (
        pl.when(pl.col("winner") == 1)
        .then(who(1).first().over(_GAME))
        .when(pl.col("winner") == 2)
        .then(who(2).first().over(_GAME))
    )
    has_winner = pl.col("by_winner") & pl.col("winner").is_not_null()
    copies = copies.with_columns(
        one=who(1), two=who(2).fill_null("BYE"), winner=pl.when(has_winner).then(winner_name.fill_null("nobody"))
    )
    for column in (*_SCORES, "winner"):
        check_agreement(copies, column, _GAME, "two_results", findings)
    for column in AGREED_DETAILS:
        check_agreement(copies, column, _GAME, "two_dates" if column == "date" else "two_details", findings)


def _keep_first_copies(copies: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    """Keeps the first copy of each game, and fills its blanks from the others. A result goes before a mere pairing."""
    has_score = pl.any_horizontal(pl.col("op_1", "op_2", "forfeit").is_not_null())
    has_winner = pl.col("by_winner") & pl.col("winner").is_not_null()
    copies = copies.with_columns(is_pairing=~(has_score | has_winner | pl.col("is_bye")))
    copies = copies.sort("is_pairing", "by_winner", "file_rank", "time", "at", "n")
    is_turned_round = pl.col("high_is_first") != pl.first("high_is_first")
    copies = swap_sides(copies, is_turned_round.over(_GAME))
    _check_copies(copies, findings)

    is_other_side = pl.col("two_sided") & is_turned_round & (SHEET_OF.first() == SHEET_OF)
    copies = copies.with_columns(
        there=pl.first("at").over(_GAME), mirror_at=pl.col("at").filter(is_other_side).first().over(_GAME)
    )
    is_spare = (pl.col("at") != pl.col("there")) & pl.col("at").ne_missing(pl.col("mirror_at"))
    spare = copies.filter(is_spare, findings.has_no_error())
    findings.each("duplicate", spare.filter(~pl.col("is_pairing")), why="game")
    findings.each("duplicate", spare.filter("is_pairing"), why="pairing")
    copies = copies.with_columns(pl.col(SHARED_BY_COPIES).drop_nulls().first().over(_GAME))
    return copies.unique(_GAME, keep="first", maintain_order=True)


def merge_copies(games: pl.DataFrame, sources: Sources, findings: Findings) -> pl.DataFrame:
    """Leaves one row for each game, with what any copy knows. `mirror_at` is the row that gave its other side."""
    games = games.with_columns(
        **PAIR,
        file_rank=sources.preference(),
        high_is_first=(pl.col("id_1") > pl.col("id_2")).fill_null(False),
        mirror_at=pl.lit(None, pl.Int64),
    )
    games = _number_meetings(_mark_two_sided(games, sources, findings))
    games = games.with_columns(has_copies=games.select(_GAME).is_duplicated())
    if games["has_copies"].any():
        kept = _keep_first_copies(games.filter("has_copies"), findings).select(games.columns)
        games = pl.concat([games.filter(~pl.col("has_copies")), kept]).sort("n")
    return games.drop(*PAIR, "file_rank", "high_is_first", "meeting", "has_copies")
