"""A log with times of submission may hold a game several times: from both players, twice from one, or corrected."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import polars as pl

from its_analytics.ingest.check.duplicates import DETAILS_CHECKED, FILLED, PAIR, check_agreement
from its_analytics.ingest.frames import look_up, swap_sides, who
from its_analytics.ingest.identify.matcher import RulingMatcher, cited
from its_analytics.ingest.rulings import GAME, Doubt, Ruling
from its_analytics.ingest.sources import SHEET_OF, row_of

Report = dict[str, Any]  # a row, whose player on side 1 is taken to have sent it

_DAY = 24 * 3600
_WITHIN = 2 * _DAY
_TOO_SOON = 20 * 60  # for a second game
_ROUNDED = 60  # seconds: a spreadsheet may save a copy without them
_MOMENT = pl.col("date").cast(pl.Float64) * _DAY + pl.col("time")


@dataclass(eq=False)
class _Game:
    reports: list[Report]  # the first of them counts, and the others fill its blanks
    began: Report  # its earliest, which may have been replaced

    @property
    def reporters(self) -> set[str]:
        return {report["id_1"] for report in self.reports}


def _outcome(report: Report) -> dict[str, object]:
    """The same from either side."""
    return {report[f"id_{n}"]: (report[f"op_{n}"], report["by_winner"] and report["winner"] == n) for n in (1, 2)}


def _told(report: Report) -> str:
    names = {0: "=", 1: report["one"], 2: report["two"]}
    return names[report["winner"]] if report["by_winner"] else f"{report['op_1']}-{report['op_2']}"


def _may_be_one(report: Report, other: Report) -> bool:
    scenarios = {report["scenario"], other["scenario"]} - {None}
    return abs(report["moment"] - other["moment"]) <= _WITHIN and len(scenarios) < 2


class _Log:
    """The reports of one pair of players at a time, in the order in which they came."""

    def __init__(self, matcher: RulingMatcher, leagues: set[int]) -> None:
        self.matcher, self.findings, self.leagues = matcher, matcher.findings, leagues
        self.unconfirmed: list[tuple[Report, Report]] = []  # that may be a rematch, or a disagreement

    def _ruling(self, kind: str, report: Report) -> Ruling:
        player, other = (cited(report[f"id_{n}"], report[f"player_{n}"]) for n in (1, 2))
        about = self.matcher.about(kind, report["event_n"], report["date"])
        return about._replace(round=report["round"], player=player, other=other)

    def _without_copies(self, reports: list[Report]) -> list[Report]:
        """Less those that another file has too."""
        kept: list[Report] = []
        for report in sorted(reports, key=lambda report: report["file"]):
            same = (each for each in kept if each["id_1"] == report["id_1"] and each["file"] != report["file"])
            first = min(same, key=lambda each: abs(each["moment"] - report["moment"]), default=None)
            if not first or abs(first["moment"] - report["moment"]) >= _ROUNDED:
                kept.append(report)
            elif _outcome(first) == _outcome(report):
                self.findings.add("duplicate", report["at"], there=first["at"])
            else:
                about = {"one": report["one"], "two": report["two"], "quantity": "op", "whose": None}
                self.findings.add(
                    "two_results", report["at"], own=_told(report), theirs=_told(first), there=first["at"], **about
                )
        return sorted(kept, key=lambda report: (report["moment"], report["at"]))

    def _of_round(self, reports: list[Report]) -> _Game | None:
        """Each player's last word counts. If they disagree the game is held back, until a ruling keeps one."""
        last: dict[str, Report] = {}
        for report in reports:
            if earlier := last.get(report["id_1"]):
                self.findings.add(
                    "report_replaced", earlier["at"], one=report["one"], there=report["at"], row=row_of(earlier["at"])
                )
            last[report["id_1"]] = report
        first, *others = last.values()
        if not others or _outcome(first) == _outcome(others[0]):
            for report in others:
                self.findings.add("second_report", report["at"], there=first["at"])
            return _Game([first, *others], reports[0])
        [second] = others
        # With the score, so that no later report can count by it; in words, which a spreadsheet makes no date of.
        yes, no = (
            self._ruling("keep", each)._replace(value=_told(each).replace("-", " to ")) for each in (first, second)
        )
        if answer := self.matcher.answer(yes) or self.matcher.answer(no):
            if second["id_1"] in self.matcher.directory.named(answer.player or ""):
                first, second = second, first
            self.findings.add("report_overruled", second["at"], there=answer.at)
            return _Game([first], reports[0])
        about = {"one": first["one"], "two": first["two"], "own": _told(first), "theirs": _told(second)}
        doubt = Doubt(yes, no, 1)
        self.findings.ask("reports_disagree", first["at"], doubt, there=second["at"], **about)
        self.findings.add("held_back", second["at"], there=first["at"])
        return None

    def _absorbs(self, game: _Game, later: _Game) -> bool:
        first, report = game.reports[0], later.reports[0]
        again, weeks = report["id_1"] in game.reporters, {first["round"], report["round"]} - {None}
        if len(later.reports) > 1 or (len(weeks) > 1 and len(game.reports) > 1):
            return False
        if len(weeks) > 1 and report["event_n"] not in self.leagues and (again or not report["own_side"]):
            return False  # a tournament's rounds follow within hours
        if not again and len(weeks) < 2:
            self.findings.add("second_report", report["at"], there=first["at"])
            return True
        keep = self._ruling("keep", report)
        same = keep._replace(ruling="same", value=GAME)
        answer = self.matcher.answer(same)
        if answer and answer.ruling != "same":
            return False
        if answer:
            self.findings.add("second_report", report["at"], there=first["at"])
            return True
        code, doubt = "reported_in_two_rounds" if len(weeks) > 1 else "reported_twice", Doubt(same, keep, 1)
        soon = len(weeks) < 2 and report["moment"] - first["moment"] < _TOO_SOON
        about = {"one": report["one"], "two": report["two"], "own": _told(report), "there": first["at"]}
        self.findings.ask(code, report["at"], doubt._replace(proposed=soon or None), row=row_of(report["at"]), **about)
        return True

    def games(self, reports: list[Report]) -> list[_Game]:
        reports = self._without_copies(reports)
        rounds = dict.fromkeys(report["round"] for report in reports if report["round"])
        found = [self._of_round([report for report in reports if report["round"] == number]) for number in rounds]
        found += [_Game([report], report) for report in reports if not report["round"]]
        games: list[_Game] = []
        for game in sorted(filter(None, found), key=lambda game: (game.began["moment"], game.began["at"])):
            report = game.reports[0]
            near = [each for each in games[-20:] if _may_be_one(each.reports[0], report)]
            equal = [each for each in near if _outcome(each.reports[0]) == _outcome(report)]
            earlier = min(equal, key=lambda each: report["id_1"] in each.reporters, default=None)
            if earlier and self._absorbs(earlier, game):
                earlier.reports.append(report)
            else:
                games.append(game)
        alone = [game.reports[0] for game in games if len(game.reports) == 1 and not game.reports[0]["round"]]
        self.unconfirmed += [(a, b) for a, b in pairwise(alone) if _may_be_one(a, b)]
        return games

    def doubt_rematches(self, both_report: set[int]) -> None:
        """Two scores may be one game's: if they come at once, or from each player where both mostly report."""
        for first, second in self.unconfirmed:
            corrects = first["id_1"] == second["id_1"] and second["moment"] - first["moment"] < _TOO_SOON
            disputes = first["id_1"] != second["id_1"] and second["event_n"] in both_report
            if (corrects or disputes) and _outcome(first) != _outcome(second):
                about = {"one": second["one"], "two": second["two"], "own": _told(second), "theirs": _told(first)}
                doubt = Doubt(self._ruling("keep", second), None, 1)
                self.findings.ask(
                    "rematch_or_dispute", second["at"], doubt, there=first["at"], first=first["one"], **about
                )


def _merged(rows: pl.DataFrame, games: list[_Game], matcher: RulingMatcher) -> pl.DataFrame:
    """A row per game, at the time of its first report. Only the OP must agree."""
    seats = [
        (report["n"], n, turn, game.reports[0]["id_1"], game.began["date"], game.began["time"])
        for n, game in enumerate(games)
        for turn, report in enumerate(game.reports)
    ]
    schema = {
        "n": pl.UInt32,
        "game": pl.Int64,
        "turn": pl.Int64,
        "first": pl.String,
        "date": pl.Date,
        "time": pl.Float64,
    }
    merged = look_up(rows, pl.DataFrame(seats, schema=schema, orient="row"), "n").drop_nulls("game")
    merged = swap_sides(merged.sort("game", "turn"), pl.col("id_1") != pl.col("first"))
    named = merged.with_columns(one=who(1), two=who(2))
    for name in ("vp_1", "vp_2", *DETAILS_CHECKED):
        check_agreement(named, name, ["game"], "two_details", matcher.findings)
    merged = merged.with_columns(pl.col(name).drop_nulls().first().over("game") for name in (*FILLED, "round"))
    return merged.filter(turn=0).select(rows.columns)


def settle_reports(rows: pl.DataFrame, events: pl.DataFrame, matcher: RulingMatcher) -> pl.DataFrame:
    """Leaves one row for each game of a log, and marks those `in_log`. Its times differ, unlike a timetable's."""
    if rows["time"].null_count() == rows.height:
        return rows.with_columns(in_log=False)
    whole = pl.all_horizontal(pl.col("op_1", "op_2").is_not_null()) | (
        pl.col("by_winner") & pl.col("winner").is_not_null()
    )
    is_log = (2 * _MOMENT.drop_nulls().n_unique() > _MOMENT.count()).over(SHEET_OF)
    rows = rows.with_columns(
        in_log=is_log & _MOMENT.is_not_null() & whole & ~pl.col("is_bye") & matcher.findings.has_no_error()
    )
    several = rows.select(pl.col("in_log") & (pl.sum("in_log").over("event_n", *PAIR.values()) > 1)).to_series()
    if several.any():
        file = matcher.findings.sources.preference()
        reports = rows.filter(several).with_columns(**PAIR, moment=_MOMENT, file=file, one=who(1), two=who(2))
        log = _Log(matcher, set(events.filter(kind="league")["event_n"]))
        pairs = reports.rows_by_key(["event_n", *PAIR], named=True, include_key=True)
        games = [game for own in pairs.values() for game in log.games(own)]
        seconds = pl.Series("event_n", [g.began["event_n"] for g in games if len(g.reporters) > 1], dtype=pl.Int32)
        totals = rows.filter("in_log").group_by("event_n").len().join(seconds.value_counts(), on="event_n")
        log.doubt_rematches(set(totals.filter(3 * pl.col("count") > pl.col("len"))["event_n"]))
        rows = pl.concat([rows.filter(~several), _merged(rows.filter(several), games, matcher)]).sort("n")
    return rows.with_columns(pl.col("own_side") & ~pl.col("in_log"))
