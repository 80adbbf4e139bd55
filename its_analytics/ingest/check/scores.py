"""OP, VP and TP. A `check_` function only adds findings; the others complete the games."""

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import both_sides, look_up, who
from its_analytics.ingest.identify.matcher import RulingMatcher, cited
from its_analytics.ingest.rulings import Doubt
from its_analytics.ingest.schema import BOTH
from its_analytics.rules.load import Rules
from its_analytics.rules.reference import listed_scenarios

_OP = {side: pl.col(f"op_{side}") for side in (1, 2)}
_GAVE_UP = {side: pl.col("forfeit") == side for side in (1, 2)}
_NEITHER_CAME = pl.col("forfeit").eq_missing(BOTH)
_HOUSE_FACTOR = 2  # an organiser's own scenario may pay up to this many times the season's maximum


def _max_op(rules: Rules) -> pl.Expr:
    return pl.col("season").replace_strict({key: s.max_op for key, s in rules.seasons.items()}, return_dtype=pl.Int32)


def check_rows(games: pl.DataFrame, rules: Rules, findings: Findings) -> None:
    """What can be seen in one row, before it is merged with any other."""
    findings.each("plays_themself", games.filter(pl.col("id_1") == pl.col("id_2")), one=who(1))
    games = games.with_columns(max_op=_max_op(rules))
    high = both_sides(games, "op", shared=("at", "season", "scenario", "max_op", "is_bye"))
    high = high.filter((pl.col("op") > pl.col("max_op")) & ~pl.col("is_bye"))
    if high.height:
        listed = [f"{key}/{row['scenario']}" for key, s in rules.seasons.items() for row in listed_scenarios(s)]
        unlisted = ~pl.format("{}/{}", "season", "scenario").is_in(listed)
        house = (unlisted & (pl.col("op") <= _HOUSE_FACTOR * pl.col("max_op"))).fill_null(False)
        findings.each("op_too_high", high.filter(~house))
        findings.each("house_op", high.filter(house))
    findings.each("bye_with_score", games.filter(pl.col("is_bye") & (pl.max_horizontal("op_1", "vp_1") > 0)))
    scored = pl.max_horizontal("op_1", "op_2", "vp_1", "vp_2") > 0
    findings.each("both_forfeit_with_score", games.filter(_NEITHER_CAME, scored, ~pl.col("is_bye")))


def clear_byes(games: pl.DataFrame) -> pl.DataFrame:
    names = ("op_1", "op_2", "vp_1", "vp_2", "tp_2", "forfeit", "first_turn")
    return games.with_columns(pl.when(~pl.col("is_bye")).then(name).alias(name) for name in names)


def fill_scores(games: pl.DataFrame, rules: Rules) -> pl.DataFrame:
    """Gives byes and forfeits their OP where none are written, and adds `score_1` and `has_result`."""
    for_nothing = {
        side: pl.when(pl.col("is_bye") | _GAVE_UP[side]).then(0).when(_GAVE_UP[3 - side]).then(_max_op(rules))
        for side in (1, 2)
    }
    if games["forfeit"].max() == BOTH:
        scores = ("op_1", "op_2", "vp_1", "vp_2")
        games = games.with_columns(pl.when(_NEITHER_CAME).then(0).otherwise(name).alias(name) for name in scores)
    games = games.with_columns(_OP[side].fill_null(for_nothing[side]).cast(pl.Int32) for side in (1, 2))
    by_winner = pl.when("by_winner").then(pl.col("winner").replace_strict({0: 0.5, 1: 1.0, 2: 0.0}, default=None))
    games = games.with_columns(score_1=pl.coalesce(((_OP[1] - _OP[2]).sign() + 1) / 2, by_winner))
    return games.with_columns(has_result=pl.col("score_1").is_not_null())


def check_scores(games: pl.DataFrame, findings: Findings) -> None:
    """Scores that are missing, or that contradict the winner or the forfeit."""
    sound = games.filter(findings.has_no_error()).with_columns(one=who(1), two=who(2))
    if findings.failed:
        sound = sound.filter(~pl.col("mirror_at").is_in(list(findings.failed)).fill_null(False))
    findings.each("one_op", sound.filter(_OP[1].is_null() != _OP[2].is_null()), op=pl.coalesce("op_1", "op_2"))
    pending = sound.filter(_OP[1].is_null() & _OP[2].is_null() & ~pl.col("has_result"))
    findings.each("not_played", pl.concat([pending, pending.drop_nulls("mirror_at").with_columns(at="mirror_at")]))
    winner = pl.col("winner")
    beaten = pl.when(winner == 1).then(_OP[1] < _OP[2]).when(winner == 2).then(_OP[2] < _OP[1])
    findings.each("winner_lost", sound.filter(beaten))
    unbeaten = (_GAVE_UP[1] & (_OP[1] >= _OP[2])) | (_GAVE_UP[2] & (_OP[2] >= _OP[1]))
    findings.each("forfeit_not_lost", sound.filter(unbeaten))


def _due_tp(games: pl.DataFrame, rules: Rules) -> pl.DataFrame:
    """Adds `due_1` and `due_2`, worked out once for each score that occurs. Without OP there are no bonuses."""
    keys = ("season", "is_bye", "op_1", "op_2", "score_1")
    outcomes = games.select(keys).unique()
    tables = [outcomes.clear().with_columns(due_1="op_1", due_2="op_2")]
    for (season,), part in outcomes.partition_by("season", as_dict=True).items():
        points = rules.seasons[str(season)].tournament_points
        one, two = (part[f"op_{side}"].fill_null(0).cast(pl.Int64).to_numpy() for side in (1, 2))
        plain = {1.0: points.win, 0.5: points.tie, 0.0: points.loss}
        due_1, due_2 = (
            pl.when(_OP[1].is_null()).then(score.replace_strict(plain, default=None)).otherwise(pl.Series(earned))
            for score, earned in (
                (pl.col("score_1"), points.earned(one, two)),
                (1 - pl.col("score_1"), points.earned(two, one)),
            )
        )
        due_1 = pl.when("is_bye").then(points.bye).otherwise(due_1)
        tables.append(part.with_columns(due_1=due_1.cast(pl.Int32), due_2=due_2.cast(pl.Int32)))
    return look_up(games, pl.concat(tables), *keys)


def award_tp(games: pl.DataFrame, rules: Rules, findings: Findings) -> pl.DataFrame:
    """Replaces the TP with those that the OP give, and says where others were written."""
    due = (pl.when(_NEITHER_CAME).then(0).otherwise(name).alias(name) for name in ("due_1", "due_2"))
    games = _due_tp(games, rules).with_columns(due)
    sides = games.filter("has_result").with_columns(who_1=who(1), who_2=who(2))
    sides = both_sides(sides, "who", "tp", "due", shared=("at",))
    findings.each("tp_differs", sides.filter(pl.col("tp") != pl.col("due")))
    return games.with_columns(tp_1="due_1", tp_2="due_2").drop("due_1", "due_2")


def check_vp(games: pl.DataFrame, findings: Findings) -> None:
    sides = both_sides(games, "vp", "vp_above_points", shared=("at", "points"))
    findings.each("vp_above_points", sides.filter("vp_above_points"))


def doubt_level_winners(games: pl.DataFrame, matcher: RulingMatcher) -> None:
    level = games.filter(pl.col("winner") > 0, _OP[1] == _OP[2], ~pl.col("is_bye"), pl.col("forfeit").is_null())
    for game in (
        level.filter(matcher.findings.has_no_error()).with_columns(who_1=who(1), who_2=who(2)).iter_rows(named=True)
    ):
        sides = game["winner"], 3 - game["winner"]
        player, other = (cited(game[f"id_{side}"], game[f"player_{side}"]) for side in sides)
        keep = matcher.about("keep", game["event_n"], game["date"])
        keep = keep._replace(round=game["round"] if game["round_written"] else None, player=player, other=other)
        about = {"one": game[f"who_{sides[0]}"], "two": game[f"who_{sides[1]}"], "op": game["op_1"]}
        matcher.ask("winner_at_level", game["at"], Doubt(keep, keep.as_("annul"), 1), **about)
