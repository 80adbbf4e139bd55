"""Ingested results as the frames that the SQL files read, as stage_NAME."""

from collections.abc import Iterable

import polars as pl

from its_analytics.errors import Problem
from its_analytics.ingest.frames import both_sides
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.read.sheet import CELL
from its_analytics.ingest.schema import BOTH, DETAILS
from its_analytics.ingest.sources import ROW_OF
from its_analytics.names.army_codes import lists_in
from its_analytics.warehouse.catalogue import PLAYED
from its_analytics.warehouse.stage_lists import stage_lists
from its_analytics.warehouse.stage_rules import frame
from its_analytics.warehouse.stage_rulings import stage_rulings

Stage = dict[str, pl.DataFrame]

IS_PLAYED = pl.sql_expr(PLAYED)
_OF_THE_GAME = (
    *("event_n", "season", "event_id", "event_name", "date", "round", "round_written", "game_id", "scenario"),
    *("tier", "points", "is_bye", "is_forfeit", "first_turn", "has_ringer", "cut", "neither_came"),
)


def column_at(table: pl.DataFrame, column: str, index: str) -> pl.Expr:
    """Looks up `column` in `table`, at the row positions that the column `index` holds."""
    return pl.lit(table[column]).gather(pl.col(index))


def interleave(one: pl.DataFrame, two: pl.DataFrame, by: str) -> pl.DataFrame:
    """The two sides of the games as one frame, in order of `by` and without the rows where that is null."""
    keys = pl.concat([one[by], two[by]])
    order = keys.arg_sort()[keys.null_count() :]
    # Column by column, which needs a third of the memory that sorting the frame does.
    return pl.DataFrame([pl.concat([one[name], two[name]]).gather(order) for name in one.columns])


def _side(games: pl.DataFrame, players: pl.DataFrame, side: int) -> pl.DataFrame:
    """The games from one side's point of view. `seat` orders both sides' rows, and is null for a bye's empty side."""
    other = 3 - side
    return games.select(
        *_OF_THE_GAME,
        **{
            name: f"{name}_{side}"
            for name in ("player_n", "country", "faction", "op", "vp", "tp", "vp_above_points", "is_ringer")
        },
        player_id=f"id_{side}",
        player_name=column_at(players, "name", f"player_n_{side}"),
        score=pl.when("neither_came").then(0.0).otherwise(pl.col("score_1") if side == 1 else 1 - pl.col("score_1")),
        opponent_n=f"player_n_{other}",
        opponent_id=f"id_{other}",
        opponent_name=column_at(players, "name", f"player_n_{other}"),
        opponent_faction=f"faction_{other}",
        opponent_op=pl.when(~pl.col("is_bye")).then(f"op_{other}"),
        side=pl.lit(side, pl.Int8),
        seat=pl.when(pl.col(f"id_{side}").is_not_null()).then(2 * pl.col("position") + side),
    )


def _details(games: pl.DataFrame) -> pl.DataFrame:
    """A row per kept cell. A bye has none. An army code is never kept, as it holds the list's name."""
    owners = zip(DETAILS, (pl.lit(None, pl.String), pl.col("id_1"), pl.col("id_2")), strict=True)
    cells = pl.concat(
        games.select("game_id", player_id=owner, cell=column).drop_nulls(["game_id", "cell"])
        for column, owner in owners
    )
    cells = cells.with_columns(pl.col("cell").str.split("\n")).explode("cell")
    cells = cells.with_columns(pl.col("cell").str.splitn(CELL, 2).struct.rename_fields(["name", "value"])).unnest(
        "cell"
    )
    codes = [text for text in cells["value"].drop_nulls().unique() if lists_in(text)]
    return cells.filter(~pl.col("value").is_in(codes).fill_null(False))


def _mark_ringers(games: pl.DataFrame, rulings: pl.DataFrame) -> pl.DataFrame:
    ringers = rulings.filter("matched", ruling="ringer").select(pl.format("{} {}", "event_id", "player_id")).to_series()
    for side in (1, 2):
        is_ringer = (
            pl.format("{} {}", "event_id", f"id_{side}").is_in(ringers.implode()) if len(ringers) else pl.lit(False)
        )
        games = games.with_columns(is_ringer.fill_null(False).alias(f"is_ringer_{side}"))
    return games.with_columns(has_ringer=pl.col("is_ringer_1") | pl.col("is_ringer_2"))


def _with_positions(rows: pl.DataFrame, events: pl.DataFrame, players: pl.DataFrame) -> pl.DataFrame:
    """Games or placings, with the positions of their event and their players in those frames."""

    def player_n(column: str) -> pl.Expr:
        return pl.col(column).replace_strict(players["id"], players["player_n"], default=None, return_dtype=pl.UInt32)

    event_n = pl.col("event_n").replace_strict(events["ingested_n"], events["event_n"], return_dtype=pl.UInt32)
    rows = rows.with_columns(event_n=event_n, player_n_1=player_n("id_1"), player_n_2=player_n("id_2"))
    return rows.with_columns(column_at(events, name, "event_n") for name in ("event_id", "event_name"))


def _counted_games(games: pl.DataFrame) -> pl.DataFrame:
    """The games and byes that count. A bye counts only once its round has a result, or its player would lead."""
    is_game = ~pl.col("is_bye")
    if games.filter(is_game, ~pl.col("has_result")).is_empty():
        return games.filter("has_result")
    same_round = ("event_n", "round")
    is_only_paired = is_game.any().over(same_round) & ~(is_game & pl.col("has_result")).any().over(same_round)
    return games.filter("has_result", ~is_only_paired)


def _paired_players(games: pl.DataFrame, events: pl.DataFrame, rulings: pl.DataFrame) -> pl.DataFrame:
    """The players with a game or a bye in an event that is under way, except ringers."""
    under_way = events.filter(~pl.col("is_final")).select("event_n", "event_id", "ingested_n")
    pairings = games.select("id_1", "id_2", ingested_n="event_n").join(under_way, on="ingested_n")
    seats = both_sides(pairings, "id", shared=("event_n", "event_id")).rename({"id": "player_id"})
    return seats.join(rulings.filter("matched", ruling="ringer"), on=["event_id", "player_id"], how="anti")


def _with_sizes(
    events: pl.DataFrame, games: pl.DataFrame, results: pl.DataFrame, placings: pl.DataFrame, paired: pl.DataFrame
) -> pl.DataFrame:
    """The events with their last day, and their numbers of players and of played games. A ringer is not counted."""
    seats = results.select("event_n", pl.when(~pl.col("is_ringer")).then("player_id"), "date")
    entries = pl.concat(
        [seats, placings.select(seats.columns), paired.select("event_n", "player_id")], how="diagonal_relaxed"
    )
    entrants = pl.col("player_id").drop_nulls().n_unique().cast(pl.Int32)
    sizes = entries.group_by("event_n").agg(players=entrants, end_date=pl.max("date"))
    played = games.group_by("event_n").agg(games=IS_PLAYED.sum().cast(pl.Int32))
    events = events.join(sizes, on="event_n", maintain_order="left")
    events = events.join(played, on="event_n", how="left", maintain_order="left")
    return events.with_columns(games=pl.col("games").fill_null(0), standings_only=pl.col("games").is_null())


def stage_results(data: Ingested) -> Stage:
    """Makes the frames of results. In them, `event_n` and `player_n` are row positions in "events" and "players"."""
    games, placings, sources = _counted_games(data.games), data.placings, data.sources
    present = pl.concat([games["id_1"], games["id_2"], placings["id_1"]]).drop_nulls().unique()
    players = data.players.filter(pl.col("id").is_in(present.implode())).with_row_index("player_n")
    events = data.events.filter(
        pl.col("event_n").is_in(pl.concat([games["event_n"], placings["event_n"]]).unique().implode())
    )
    events = events.rename({"event_n": "ingested_n"}).with_row_index("event_n")

    rulings = stage_rulings(data)
    games = _mark_ringers(_with_positions(games, events, players), rulings).with_columns(
        neither_came=pl.col("forfeit").eq_missing(BOTH),
        position=pl.int_range(pl.len()),
        is_forfeit=pl.col("forfeit").is_not_null(),
        game_id=pl.when(~pl.col("is_bye")).then((~pl.col("is_bye")).cum_sum().cast(pl.Int64)),
        source_file=sources.per_sheet(lambda source: data.scrub(source.file.name), pl.String),
        source_sheet=sources.per_sheet(lambda source: source.sheet and data.scrub(source.sheet), pl.String),
        source_row=ROW_OF.cast(pl.Int32),
    )
    results = interleave(_side(games, players, 1), _side(games, players, 2), "seat")
    details, placings = _details(games), _with_positions(placings, events, players)
    lists = stage_lists(data, games, placings)
    unused = (
        "^(player|pin|country|army|list_points|lists)_.$",
        *DETAILS,
        "time",
        "event_name",
        "at",
        "n",
        "mirror_at",
        "position",
    )
    games = games.select(pl.exclude(*unused))
    placings = placings.select(
        *("event_n", "season", "date", "k", "place"),
        player_id="id_1",
        **{name: f"{name}_1" for name in ("player_n", "faction", "tp", "op", "vp")},
    )
    paired = _paired_players(data.games, events, rulings)
    events = _with_sizes(events, games, results, placings, paired).with_columns(
        k=pl.coalesce("own_k", pl.when(~pl.col("by_round")).then("k")),
        simulated=sources.per_sheet(lambda source: source.file.simulated, pl.Boolean),
    )

    frames = {
        "events": events.drop("scenarios"),
        "players": players,
        "games": games,
        "results": results,
        "placings": placings,
        "details": details,
        "rulings": rulings,
        **lists,
    }
    return {name: rows.rechunk() for name, rows in frames.items()}


def stage_accounts(data: Ingested, problems: Iterable[Problem]) -> Stage:
    """The frames of the build's problems and of its raw files."""
    problem_types = dict.fromkeys(Problem._fields, pl.String) | {"row": pl.Int32, "left_out": pl.Boolean}
    texts = dict.fromkeys(("file", "sha256", "role", "format", "layout", "note"), pl.String)
    files = (
        row | {"file": data.scrub(row["file"]), "note": row["note"] and data.scrub(row["note"])}
        for row in data.source_files
    )
    return {
        "problems": frame(map(tuple, problems), **problem_types),
        "source_files": frame(files, **texts, rows=pl.Int64, rows_loaded=pl.Int64),
    }
