"""Checking OP, and working out TP."""

import polars as pl

from its_analytics.ingest.findings import Log
from its_analytics.ingest.frames import both_sides, look_up
from its_analytics.rules.load import Rules
from its_analytics.rules.reference import listed_scenarios

_OP = {side: pl.col(f"op_{side}") for side in (1, 2)}
_HOUSE_FACTOR = 2  # an organiser's own scenario may pay up to this many times the season's maximum


def _max_op(rules: Rules) -> pl.Expr:
    return pl.col("season").replace_strict(
        {key: season.max_op for key, season in rules.seasons.items()}, return_dtype=pl.Int32
    )


def check_rows(games: pl.DataFrame, rules: Rules, log: Log) -> pl.DataFrame:
    """What can be seen in one row. It clears the scores of byes."""
    itself = games.filter(pl.col("id_1") == pl.col("id_2")).with_columns(who=pl.coalesce("player_1", "id_1"))
    log.each(
        itself,
        "error",
        "plays_themself",
        '"{who}" is on both sides.',
        "Correct one name; if these are two people, write their PINs.",
        "who",
    )

    games = games.with_columns(max_op=_max_op(rules))
    high = both_sides(games, "op", shared=("at", "season", "scenario", "max_op", "is_bye"))
    high = high.filter((pl.col("op") > pl.col("max_op")) & ~pl.col("is_bye"))
    if high.height:
        listed = [
            f"{key}/{row['scenario']}" for key, season in rules.seasons.items() for row in listed_scenarios(season)
        ]
        house = (
            ~pl.format("{}/{}", "season", "scenario").is_in(listed) & (pl.col("op") <= _HOUSE_FACTOR * pl.col("max_op"))
        ).fill_null(False)
        message = "OP {op} is above season {season}'s maximum of {max_op}"
        log.each(
            high.filter(~house),
            "error",
            "op_too_high",
            f"{message}.",
            "Correct it; are OP and VP swapped?",
            "op",
        )
        log.each(
            high.filter(house),
            "warning",
            "house_op",
            f'{message}, but counts, as "{{scenario}}" is the organiser\'s own.',
            "Check it.",
            "op",
        )

    scored = games.filter(pl.col("is_bye") & (pl.max_horizontal("op_1", "vp_1") > 0))
    log.each(
        scored,
        "warning",
        "bye_with_score",
        "A bye has 0 OP and 0 VP, so the score written here does not count.",
        "Leave it blank.",
    )
    cleared = (
        pl.when(~pl.col("is_bye")).then(name).alias(name)
        for name in ("op_1", "op_2", "vp_1", "vp_2", "tp_2", "forfeit", "first_turn")
    )
    return games.with_columns(cleared)


def _add_due_tp(games: pl.DataFrame, rules: Rules) -> pl.DataFrame:
    keys = ("season", "is_bye", "op_1", "op_2")
    outcomes = games.select(keys).unique()
    tables = [outcomes.clear().with_columns(due_1="op_1", due_2="op_2")]
    for (season,), part in outcomes.partition_by("season", as_dict=True).items():
        points = rules.seasons[str(season)].tournament_points
        one, two = (part[f"op_{side}"].fill_null(0).cast(pl.Int64).to_numpy() for side in (1, 2))
        due_1 = pl.when("is_bye").then(points.bye).otherwise(pl.Series(points.earned(one, two)))
        tables.append(
            part.with_columns(due_1=due_1.cast(pl.Int32), due_2=pl.Series(points.earned(two, one), dtype=pl.Int32))
        )
    return look_up(games, pl.concat(tables), *keys)


def score(games: pl.DataFrame, rules: Rules, log: Log) -> pl.DataFrame:
    """Fills in forfeits, byes and TP, and adds `is_played`."""
    gave_up = {side: pl.col("forfeit") == side for side in (1, 2)}
    games = games.with_columns(
        _OP[side]
        .fill_null(pl.when(pl.col("is_bye") | gave_up[side]).then(0).when(gave_up[3 - side]).then("max_op"))
        .cast(pl.Int32)
        for side in (1, 2)
    )
    games = games.with_columns(
        is_played=_OP[1].is_not_null() & _OP[2].is_not_null(),
        one=pl.coalesce("player_1", "id_1"),
        two=pl.coalesce("player_2", "id_2"),
    )
    sound = games.filter(log.sound())
    sound = sound.filter(~pl.col("mirror_at").is_in(list(log.failed)).fill_null(False)) if log.failed else sound
    half = sound.filter(_OP[1].is_null() != _OP[2].is_null()).with_columns(op=pl.coalesce("op_1", "op_2"))
    fix = "Write both players' OP; where each player has a row, both rows must name the same round and each other."
    log.each(half, "error", "one_op", "{one} against {two} has only one OP, {op}.", fix, "op")
    pending = sound.filter(_OP[1].is_null() & _OP[2].is_null())
    pending = pl.concat([pending, pending.drop_nulls("mirror_at").with_columns(at="mirror_at")])
    log.each(
        pending,
        "warning",
        "not_played",
        "{one} against {two} has no OP, so it counts as not yet played.",
        "",
        left_out=True,
    )
    winner = pl.col("winner")
    beaten = sound.filter(pl.when(winner == 1).then(_OP[1] < _OP[2]).when(winner == 2).then(_OP[2] < _OP[1]))
    message = "{one} has {op_1} OP and {two} {op_2}, but the one with fewer is marked as the winner."
    fix = "OP alone decide a game. Put the scores in the players' order, or correct the winner."
    log.each(beaten, "error", "winner_lost", message, fix, "op_1")
    unbeaten = sound.filter((gave_up[1] & (_OP[1] >= _OP[2])) | (gave_up[2] & (_OP[2] >= _OP[1])))
    message = "The player who forfeits does not lose by the score written, {op_1}-{op_2}, which counts."
    log.each(
        unbeaten,
        "warning",
        "forfeit_not_lost",
        message,
        "`forfeit` names who gave up; blank OP give the opponent a full win.",
    )

    games = _add_due_tp(games, rules)
    wrong = both_sides(
        games.filter("is_played").rename({"one": "who_1", "two": "who_2"}), "who", "tp", "due", shared=("at",)
    ).filter(pl.col("tp") != pl.col("due"))
    log.each(
        wrong,
        "warning",
        "tp_differs",
        "{who} has {tp} TP written, but the OP give {due}, which count.",
        "Check the OP.",
        "tp",
    )
    return games.with_columns(tp_1="due_1", tp_2="due_2").drop("due_1", "due_2", "one", "two", "max_op")


def check_vp(games: pl.DataFrame, events: pl.DataFrame, rules: Rules, log: Log) -> pl.DataFrame:
    """Sets each game's army `points`, as far as they are known, and marks VP above them."""
    ladders = {(s.id, name): x.points for s in rules.seasons.values() for name, x in s.extras.items() if x.points}
    facts = events.select("event_n", "season", "extras", "points", "by_round").iter_rows()
    sizes = pl.DataFrame(
        [
            # One figure for an event whose armies grow says nothing about a single round.
            (
                n,
                None if by_round else points,
                points,
                next((ladders[season, x] for x in extras if (season, x) in ladders), None),
            )
            for n, season, extras, points, by_round in facts
        ],
        schema={"event_n": pl.Int32, "usual": pl.Int32, "most": pl.Int32, "ladder": pl.List(pl.Int32)},
        orient="row",
    )
    games = look_up(games, sizes, "event_n")
    own = pl.when(pl.col("usual").is_not_null() | (pl.col("points") < pl.col("most"))).then("points")
    fixed = pl.when("round_written").then(pl.col("ladder").list.get(pl.col("round") - 1, null_on_oob=True))
    games = games.with_columns(points=pl.coalesce(fixed, own, "usual")).drop("usual", "most", "ladder")
    games = games.with_columns(
        **{f"vp_above_points_{side}": pl.col(f"vp_{side}") > pl.col("points") for side in (1, 2)}
    )
    high = both_sides(games, "vp", "vp_above_points", shared=("at", "points")).filter("vp_above_points")
    log.each(high, "warning", "vp_above_points", "VP {vp} is above the army's {points} points.", "Check it.", "vp")
    return games
