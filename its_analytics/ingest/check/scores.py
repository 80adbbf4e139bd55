"""Checks and completes the games' OP, VP and TP. A function named `check_` only adds findings."""

from collections.abc import Sequence

import polars as pl

from its_analytics.ingest.findings import Finding, Findings
from its_analytics.ingest.frames import both_sides, look_up, swap_sides, who
from its_analytics.ingest.identify.matcher import RulingMatcher
from its_analytics.ingest.rulings import Doubt
from its_analytics.ingest.schema import BOTH
from its_analytics.ingest.sources import Sources
from its_analytics.rules.load import Rules
from its_analytics.rules.reference import listed_scenarios
from its_analytics.rules.season import TournamentPoints

_SCORES = ("op_1", "op_2", "vp_1", "vp_2")
_OP_1, _OP_2 = pl.col("op_1"), pl.col("op_2")
_NEITHER_CAME = pl.col("forfeit").eq_missing(BOTH)
_SCORE_BY_WINNER = {1: 1.0, 0: 0.5, 2: 0.0}  # for side 1
_MOST_VP_SHARE = 1.5  # Extras let an army be somewhat larger than its points. More than this is a typing mistake.
_HOUSE_FACTOR = 2  # An organiser's own scenario may give up to this many times the season's maximum OP.


def _forfeits(side: int) -> pl.Expr:
    return pl.col("forfeit") == side


def _max_op(rules: Rules) -> pl.Expr:
    maxima = {season_id: season.max_op for season_id, season in rules.seasons.items()}
    return pl.col("season").replace_strict(maxima, return_dtype=pl.Int32)


def _check_max_op(games: pl.DataFrame, rules: Rules, findings: Findings) -> None:
    games = games.with_columns(max_op=_max_op(rules))
    sides = both_sides(games, "op", shared=("at", "season", "scenario", "max_op", "is_bye"))
    too_high = sides.filter(pl.col("op") > pl.col("max_op"), ~pl.col("is_bye"))
    if too_high.is_empty():
        return
    official = [
        f"{season_id}/{listed['scenario']}"
        for season_id, season in rules.seasons.items()
        for listed in listed_scenarios(season)
    ]
    is_house_scenario = ~pl.format("{}/{}", "season", "scenario").is_in(official).fill_null(True)
    is_allowed = is_house_scenario & (pl.col("op") <= _HOUSE_FACTOR * pl.col("max_op"))
    findings.each("op_too_high", too_high.filter(~is_allowed))
    findings.each("house_op", too_high.filter(is_allowed))


def check_rows(games: pl.DataFrame, rules: Rules, findings: Findings) -> None:
    """Checks what can be seen in one row, before it is merged with any other."""
    findings.each("plays_themself", games.filter(pl.col("id_1") == pl.col("id_2")), one=who(1))
    _check_max_op(games, rules, findings)
    findings.each("bye_with_score", games.filter("is_bye", pl.max_horizontal("op_1", "vp_1") > 0))
    has_points = pl.max_horizontal(_SCORES) > 0
    findings.each(
        "both_forfeit_with_score", games.filter(_NEITHER_CAME, has_points, ~pl.col("is_bye")), one=who(1), two=who(2)
    )


def clear_byes(games: pl.DataFrame) -> pl.DataFrame:
    columns = (*_SCORES, "tp_2", "forfeit", "first_turn")
    return games.with_columns(pl.when(~pl.col("is_bye")).then(column).alias(column) for column in columns)


def _zero_if_neither_came(games: pl.DataFrame, *columns: str) -> pl.DataFrame:
    return games.with_columns(pl.when(_NEITHER_CAME).then(0).otherwise(column).alias(column) for column in columns)


def _op_without_play(side: int, opponent: int, rules: Rules) -> pl.Expr:
    gets_nothing = pl.col("is_bye") | _forfeits(side)
    return pl.when(gets_nothing).then(0).when(_forfeits(opponent)).then(_max_op(rules))


def fill_scores(games: pl.DataFrame, rules: Rules) -> pl.DataFrame:
    """Gives byes and forfeits their OP where none are written, and adds `score_1` and `has_result`."""
    games = _zero_if_neither_came(games, *_SCORES).with_columns(
        _OP_1.fill_null(_op_without_play(1, 2, rules)).cast(pl.Int32),
        _OP_2.fill_null(_op_without_play(2, 1, rules)).cast(pl.Int32),
    )
    by_op = ((_OP_1 - _OP_2).sign() + 1) / 2  # This is 1 for a win, 0.5 for a tie and 0 for a loss.
    by_winner = pl.when("by_winner").then(pl.col("winner").replace_strict(_SCORE_BY_WINNER, default=None))
    games = games.with_columns(score_1=pl.coalesce(by_op, by_winner))
    return games.with_columns(has_result=pl.col("score_1").is_not_null())


def check_scores(games: pl.DataFrame, findings: Findings) -> None:
    """Finds scores that are missing, or that contradict the winner or the forfeit."""
    games = games.filter(findings.has_no_error()).with_columns(one=who(1), two=who(2))
    if findings.failed:
        other_side_has_error = pl.col("mirror_at").is_in(list(findings.failed)).fill_null(False)
        games = games.filter(~other_side_has_error)
    findings.each("one_op", games.filter(_OP_1.is_null() != _OP_2.is_null()), op=pl.coalesce(_OP_1, _OP_2))

    unplayed = games.filter(_OP_1.is_null(), _OP_2.is_null(), ~pl.col("has_result"))
    other_sides = unplayed.drop_nulls("mirror_at").with_columns(at="mirror_at")
    findings.each("not_played", pl.concat([unplayed, other_sides]))

    winner = pl.col("winner")
    winner_has_fewer = pl.when(winner == 1).then(_OP_1 < _OP_2).when(winner == 2).then(_OP_2 < _OP_1)
    findings.each("winner_lost", games.filter(winner_has_fewer))
    forfeit_is_no_loss = pl.when(_forfeits(1)).then(_OP_1 >= _OP_2).when(_forfeits(2)).then(_OP_2 >= _OP_1)
    findings.each("forfeit_not_lost", games.filter(forfeit_is_no_loss))


def _tp_of_side(op: pl.Series, opponent_op: pl.Series, score: pl.Expr, points: TournamentPoints) -> pl.Expr:
    """A game without OP earns no bonus."""
    with_bonuses = pl.Series(map(points.earned, op.fill_null(0), opponent_op.fill_null(0)), dtype=pl.Int32)
    plain = score.replace_strict({1.0: points.win, 0.5: points.tie, 0.0: points.loss}, default=None)
    return pl.when(_OP_1.is_null()).then(plain).otherwise(with_bonuses).cast(pl.Int32)


def _add_due_tp(games: pl.DataFrame, rules: Rules) -> pl.DataFrame:
    """Adds `due_1` and `due_2`, which are worked out once for each result that occurs."""
    keys = ("season", "is_bye", "op_1", "op_2", "score_1")
    results = games.select(keys).unique()
    tables = [results.clear().with_columns(due_1="op_1", due_2="op_2")]  # There may be no games at all.
    for (season,), own in results.partition_by("season", as_dict=True).items():
        points = rules.seasons[str(season)].tournament_points
        due_1 = _tp_of_side(own["op_1"], own["op_2"], pl.col("score_1"), points)
        due_2 = _tp_of_side(own["op_2"], own["op_1"], 1 - pl.col("score_1"), points)
        tables.append(own.with_columns(due_1=pl.when("is_bye").then(points.bye).otherwise(due_1), due_2=due_2))
    return _zero_if_neither_came(look_up(games, pl.concat(tables), *keys), "due_1", "due_2")


def award_tp(games: pl.DataFrame, rules: Rules, findings: Findings) -> pl.DataFrame:
    """Replaces the TP with those that the OP give, and says where others were written."""
    games = _add_due_tp(games, rules)
    played = games.filter("has_result").with_columns(who_1=who(1), who_2=who(2))
    written = [pl.coalesce(f"tp_{side}", f"due_{side}") for side in (1, 2)]
    is_unfilled = (written[0] == 0) & (written[1] == 0)
    contradicts = ((written[0] - written[1]).sign() != (pl.col("due_1") - pl.col("due_2")).sign()) & ~is_unfilled
    played = played.with_columns(contradicts=contradicts & ~pl.col("is_bye") & pl.col("forfeit").is_null())
    contradicted = played.filter("contradicts").with_columns(tp_1=written[0], tp_2=written[1])
    findings.each("tp_name_other_winner", contradicted, one=who(1), two=who(2))
    sides = both_sides(played.filter(~pl.col("contradicts")), "who", "tp", "due", shared=("at",))
    findings.each("tp_differs", sides.filter(pl.col("tp") != pl.col("due")))
    return games.with_columns(tp_1="due_1", tp_2="due_2").drop("due_1", "due_2")


def check_vp(games: pl.DataFrame, findings: Findings) -> None:
    sides = both_sides(games, "vp", "vp_above_points", shared=("at", "points"))
    findings.each("vp_above_points", sides.filter("vp_above_points"))


def _level_before_vp(games: pl.DataFrame, order: Sequence[str]) -> set[str]:
    """The players of one event who may be level on the totals that come before VP."""
    totals = both_sides(games, "id", "tp", "op", shared=("is_bye",)).drop_nulls("id")
    totals = totals.group_by("id").agg(pl.sum("tp", "op"), pl.col("is_bye").any())
    # OP are scaled for a bye, so beside somebody with a bye any OP may be level.
    totals = totals.with_columns(op=pl.when(~pl.col("is_bye").any().over("tp")).then("op"), event=0)
    deciding = [name for name in order[: order.index("vp")] if name in ("tp", "op")]
    return set(totals.filter(pl.len().over("event", *deciding) > 1)["id"])


def _doubts_vp(finding: Finding) -> bool:
    if finding.code == "vp_above_points":
        return bool(finding.fields["vp"] > _MOST_VP_SHARE * finding.fields["points"])
    return finding.code == "two_details" and finding.fields["quantity"] == "vp"


def doubt_deciding_vp(games: pl.DataFrame, events: pl.DataFrame, rules: Rules, findings: Findings) -> None:
    """Asks about VP that are far too high or that differ between two reports, but only if they may break a tie."""
    addresses = [at for finding in findings if _doubts_vp(finding) for at in finding.addresses]
    if not addresses:
        return
    doubted = games.filter(pl.col("at").is_in(addresses)).join(events.filter("is_final"), on="event_n", how="semi")
    for (event_n, season), own in doubted.group_by("event_n", "season", maintain_order=True):
        order = rules.seasons[str(season)].standings.order
        level = list(_level_before_vp(games.filter(event_n=event_n), order)) if "vp" in order else []
        deciding = own.filter(pl.col("id_1").is_in(level) | pl.col("id_2").is_in(level))
        findings.each("vp_decides", deciding, one=who(1), two=who(2))


def doubt_level_winners(games: pl.DataFrame, sources: Sources, matcher: RulingMatcher) -> None:
    """Asks about each game that names a winner, although both players have the same OP."""
    was_played = ~pl.col("is_bye") & pl.col("forfeit").is_null()
    level = games.filter(pl.col("winner") > 0, _OP_1 == _OP_2, was_played, matcher.findings.has_no_error())
    if level.is_empty():
        return
    level = level.with_columns(round=pl.when("round_written").then("round"))
    winner_first = swap_sides(level.drop("score_1"), pl.col("winner") == 2)
    for game in winner_first.with_columns(one=who(1), two=who(2)).iter_rows(named=True):
        keep = matcher.ruling_to_keep(game)
        doubt = Doubt(yes=keep._replace(value="tie"), no=keep.as_("annul"), games=1)
        # A list of winners and losers has no other way to write a tie.
        code = "winner_at_level" if "winner" in sources.of(game["at"]).columns else "tie_among_winners"
        matcher.ask(code, game["at"], doubt, one=game["one"], two=game["two"], op=game["op_1"], n=game["n"])
