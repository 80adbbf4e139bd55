"""A form's log may hold one game several times: from both players, twice from one player, or corrected.

Each row of a log is a report, and the player on its side 1 is taken to have sent it.
"""

import datetime as dt
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import polars as pl

from its_analytics.ingest.check.duplicates import AGREED_DETAILS, PAIR, SHARED_BY_COPIES, check_agreement
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import both_sides, look_up, swap_sides, who
from its_analytics.ingest.identify.matcher import RulingMatcher
from its_analytics.ingest.rulings import GAME, LEAGUE, Doubt, Ruling
from its_analytics.ingest.sources import SHEET_OF, Sources, row_of

# These times are in seconds.
_DAY = 24 * 3600
_LONGEST_DELAY = 2 * _DAY  # between two reports of one game
_SHORTEST_GAME = 20 * 60
_MINUTE = 60  # A spreadsheet may drop the seconds when it saves a copy.
_SENT = pl.col("date").cast(pl.Float64) * _DAY + pl.col("time")

_MOST_RECENT_GAMES = 20  # A report is compared with only so many earlier games of its two players.


class _Report(NamedTuple):
    n: int  # its position among all rows
    at: int
    file_rank: int  # lowest for the file that is most likely the original
    event_n: int
    round: int | None
    date: dt.date
    time: float
    sent: float  # the date and the time, in seconds
    scenario: str | None
    id_1: str
    id_2: str
    player_1: str | None
    player_2: str | None
    op_1: int | None
    op_2: int | None
    winner: int | None
    by_winner: bool
    own_side: bool

    @property
    def sender(self) -> str:
        return self.player_1 or self.id_1

    @property
    def opponent(self) -> str:
        return self.player_2 or self.id_2

    @property
    def winner_id(self) -> str | None:
        """The winner counts only in a log that has no OP."""
        if not self.by_winner or not self.winner:
            return None
        return self.id_1 if self.winner == 1 else self.id_2

    @property
    def result(self) -> str:
        """The result as a message shows it: the score, the winner's name, or "=" for a tie."""
        if not self.by_winner:
            return f"{self.op_1}-{self.op_2}"
        if not self.winner:
            return "="
        return self.sender if self.winner == 1 else self.opponent

    def agrees_with(self, other: "_Report") -> bool:
        same_op = {self.id_1: self.op_1, self.id_2: self.op_2} == {other.id_1: other.op_1, other.id_2: other.op_2}
        return same_op and self.winner_id == other.winner_id

    def may_be_same_game(self, other: "_Report") -> bool:
        scenarios = {self.scenario, other.scenario} - {None}
        return len(scenarios) <= 1 and abs(self.sent - other.sent) <= _LONGEST_DELAY


@dataclass
class _Game:
    reports: list[_Report]  # The first of them counts, and the others fill its blanks.
    earliest: _Report  # This one dates the game, even if a later report has replaced it.

    @property
    def counted(self) -> _Report:
        return self.reports[0]

    @property
    def sender_ids(self) -> set[str]:
        return {report.id_1 for report in self.reports}

    @property
    def is_reported_once(self) -> bool:
        return len(self.reports) == 1


def _ruling_to_keep_result(report: _Report, matcher: RulingMatcher) -> Ruling:
    """The ruling names the result, so that it does not also cover a later report with another one."""
    result = report.result.replace("-", " to ")  # A spreadsheet would turn "7-3" into a date.
    return matcher.ruling_to_keep(report._asdict())._replace(value=result)


def _without_copies(reports: list[_Report], findings: Findings) -> list[_Report]:
    """Leaves out the reports that an earlier download of the log has too, and orders the rest by time."""
    kept: list[_Report] = []
    for report in sorted(reports, key=lambda report: report.file_rank):
        elsewhere = [other for other in kept if other.id_1 == report.id_1 and other.file_rank != report.file_rank]
        original = min(elsewhere, key=lambda other: abs(other.sent - report.sent), default=None)
        if original is None or abs(original.sent - report.sent) >= _MINUTE:
            kept.append(report)
        elif original.agrees_with(report):
            findings.add("duplicate", report.at, why="game", there=original.at)
        else:
            findings.add(
                "two_results",
                report.at,
                one=report.sender,
                two=report.opponent,
                quantity="op",
                whose=None,
                own=report.result,
                theirs=original.result,
                there=original.at,
            )
    return sorted(kept, key=lambda report: (report.sent, report.at))


def _last_from_each_player(reports: list[_Report], findings: Findings) -> list[_Report]:
    last: dict[str, _Report] = {}
    for report in reports:
        if earlier := last.get(report.id_1):
            findings.add("report_replaced", earlier.at, one=report.sender, row=row_of(earlier.at), there=report.at)
        last[report.id_1] = report
    return list(last.values())


def _settle_dispute(first: _Report, second: _Report, matcher: RulingMatcher) -> _Report | None:
    """Returns the report that a ruling keeps. Without a ruling, the game is held back."""
    keep_first = _ruling_to_keep_result(first, matcher)
    keep_second = _ruling_to_keep_result(second, matcher)
    if ruling := matcher.answer(keep_first) or matcher.answer(keep_second):
        keeps_second = second.id_1 in matcher.directory.named(ruling.player or "")
        kept, overruled = (second, first) if keeps_second else (first, second)
        matcher.findings.add("report_overruled", overruled.at, there=ruling.at)
        return kept
    matcher.ask(
        "reports_disagree",
        first.at,
        Doubt(yes=keep_first, no=keep_second, games=1),
        one=first.sender,
        two=first.opponent,
        own=first.result,
        theirs=second.result,
        there=second.at,
    )
    matcher.findings.add("held_back", second.at, there=first.at)
    return None


def _game_of_round(reports: list[_Report], matcher: RulingMatcher) -> _Game | None:
    """Two players play one game in a written round, and the last report from each of them counts."""
    last = _last_from_each_player(reports, matcher.findings)
    if len(last) == 1:
        return _Game(last, earliest=reports[0])
    first, second = last
    if first.agrees_with(second):
        matcher.findings.add("second_report", second.at, there=first.at)
        return _Game(last, earliest=reports[0])
    kept = _settle_dispute(first, second, matcher)
    return _Game([kept], earliest=reports[0]) if kept else None


def _doubt_repeated_report(first: _Report, report: _Report, in_two_rounds: bool, matcher: RulingMatcher) -> bool:
    """Returns whether two equal reports count as one game. They do, unless a ruling says otherwise."""
    keep = matcher.ruling_to_keep(report._asdict())
    same = keep._replace(ruling="same", value=GAME)
    if ruling := matcher.answer(same):
        if ruling.ruling != "same":
            return False
        matcher.findings.add("second_report", report.at, there=first.at)
        return True
    is_too_soon = not in_two_rounds and report.sent - first.sent < _SHORTEST_GAME
    matcher.ask(
        "reported_in_two_rounds" if in_two_rounds else "reported_twice",
        report.at,
        Doubt(yes=same, no=keep, games=1, proposed=is_too_soon or None),
        one=report.sender,
        two=report.opponent,
        own=report.result,
        row=row_of(report.at),
        there=first.at,
    )
    return True


def _counts_as_one(game: _Game, later: _Game, is_league: bool, matcher: RulingMatcher) -> bool:
    """Decides whether a later game with the same result is only one more report of the game."""
    if not later.is_reported_once:
        return False
    first, report = game.counted, later.counted
    is_from_same_player = report.id_1 in game.sender_ids
    in_two_rounds = len({first.round, report.round} - {None}) == 2
    if in_two_rounds:
        # A tournament's rounds follow within hours, so there only the opponent's own report may have a wrong round.
        may_have_wrong_round = is_league or (report.own_side and not is_from_same_player)
        if not (may_have_wrong_round and game.is_reported_once):
            return False
    elif not is_from_same_player:
        matcher.findings.add("second_report", report.at, there=first.at)
        return True
    return _doubt_repeated_report(first, report, in_two_rounds, matcher)


class _Log:
    """What the other reports of an event say about two reports of one pair of players."""

    def __init__(self, rows: pl.DataFrame, pairs: list[list[_Report]]) -> None:
        logged = rows.filter("in_log").with_columns(sent=_SENT, opponent_1="id_2", opponent_2="id_1")
        seats = both_sides(logged, "id", "opponent", shared=("event_n", "sent"))
        self._seats = seats.sort("sent").rows_by_key(["event_n", "id"])
        reports = Counter(logged["event_n"].to_list())
        confirmed = Counter(report.event_n for own in pairs for report in own if _is_confirmed(report, own))
        # If both players report most games, over two thirds of the rows have a second report beside them.
        self.where_both_report = {event_n for event_n, number in confirmed.items() if number > reports[event_n] * 2 / 3}

    def are_two_games(self, first: _Report, second: _Report) -> bool:
        """Whether either player reported another game in between. If both players report, one may just be late."""
        if first.round or second.round or (first.id_1 != second.id_1 and first.event_n in self.where_both_report):
            return False
        players = {first.id_1, first.id_2}
        others = (seat for player in players for seat in self._seats[first.event_n, player])
        return any(first.sent < sent < second.sent and opponent not in players for sent, opponent in others)


def _is_confirmed(report: _Report, of_pair: list[_Report]) -> bool:
    opponents = (other for other in of_pair[-_MOST_RECENT_GAMES:] if other.id_1 != report.id_1)
    return any(other.may_be_same_game(report) and other.agrees_with(report) for other in opponents)


def _game_with_same_result(report: _Report, games: list[_Game], log: _Log) -> _Game | None:
    """Prefers a game that the report's sender has not yet reported."""
    equal = [game for game in games if game.counted.may_be_same_game(report) and game.counted.agrees_with(report)]
    equal = [game for game in equal if not log.are_two_games(game.counted, report)]
    return min(equal, key=lambda game: report.id_1 in game.sender_ids, default=None)


def _games_of_pair(reports: list[_Report], is_league: bool, log: _Log, matcher: RulingMatcher) -> list[_Game]:
    """Sorts the reports of two players in one event into games, in the order in which they were played."""
    reports = _without_copies(reports, matcher.findings)
    candidates = [_Game([report], earliest=report) for report in reports if not report.round]
    for number in dict.fromkeys(report.round for report in reports if report.round):
        if game := _game_of_round([report for report in reports if report.round == number], matcher):
            candidates.append(game)

    games: list[_Game] = []
    for game in sorted(candidates, key=lambda game: (game.earliest.sent, game.earliest.at)):
        earlier = _game_with_same_result(game.counted, games[-_MOST_RECENT_GAMES:], log)
        if earlier and _counts_as_one(earlier, game, is_league, matcher):
            earlier.reports.append(game.counted)
        else:
            games.append(game)
    return games


def _doubt_rematches(games: list[_Game], where_both_report: set[int], matcher: RulingMatcher) -> None:
    """Asks whether two results of one pair of players, each reported once and without a round, are two games."""
    unconfirmed = [game.counted for game in games if game.is_reported_once and not game.counted.round]
    for first, second in pairwise(unconfirmed):
        if not first.may_be_same_game(second) or first.agrees_with(second):
            continue
        may_correct = first.id_1 == second.id_1 and second.sent - first.sent < _SHORTEST_GAME
        may_dispute = first.id_1 != second.id_1 and second.event_n in where_both_report
        if may_correct or may_dispute:
            matcher.ask(
                "rematch_or_dispute",
                second.at,
                Doubt(yes=matcher.ruling_to_keep(second._asdict()), no=None, games=1),
                one=second.sender,
                two=second.opponent,
                own=second.result,
                first=first.sender,
                theirs=first.result,
                there=first.at,
                holds=[first.at, second.at],
            )


def _row_per_game(rows: pl.DataFrame, games: list[_Game], findings: Findings) -> pl.DataFrame:
    """Keeps the report that counts for each game, with its blanks filled, at the time of the earliest report."""
    placed = pl.DataFrame(
        [
            (report.n, game_n, rank, game.counted.id_1, game.earliest.date, game.earliest.time)
            for game_n, game in enumerate(games)
            for rank, report in enumerate(game.reports)
        ],
        schema={
            "n": pl.UInt32,
            "game_n": pl.Int64,
            "rank": pl.Int64,
            "counted_sender": pl.String,
            "date": pl.Date,
            "time": pl.Float64,
        },
        orient="row",
    )
    reports = look_up(rows, placed, "n").drop_nulls("game_n").sort("game_n", "rank")
    reports = swap_sides(reports, pl.col("id_1") != pl.col("counted_sender"))
    named = reports.with_columns(one=who(1), two=who(2))
    for column in ("vp_1", "vp_2", *AGREED_DETAILS):
        check_agreement(named, column, ["game_n"], "two_details", findings)
    reports = reports.with_columns(pl.col(*SHARED_BY_COPIES, "round").drop_nulls().first().over("game_n"))
    return reports.filter(rank=0).select(rows.columns)


def _is_report(findings: Findings) -> pl.Expr:
    """A sheet is a form's log if most of its timestamps are distinct. In a timetable, a round's games share one."""
    is_log = (_SENT.drop_nulls().n_unique() > _SENT.count() / 2).over(SHEET_OF)
    has_score = pl.col("op_1").is_not_null() & pl.col("op_2").is_not_null()
    has_winner = pl.col("by_winner") & pl.col("winner").is_not_null()
    is_played_game = (has_score | has_winner) & ~pl.col("is_bye")
    return is_log & _SENT.is_not_null() & is_played_game & findings.has_no_error()


def _reports_by_pair(rows: pl.DataFrame, sources: Sources) -> list[list[_Report]]:
    rows = rows.with_columns(sent=_SENT, file_rank=sources.preference())
    by_pair = defaultdict(list)
    for report in map(_Report._make, rows.select(_Report._fields).iter_rows()):
        by_pair[report.event_n, frozenset([report.id_1, report.id_2])].append(report)
    return list(by_pair.values())


def settle_reports(rows: pl.DataFrame, events: pl.DataFrame, sources: Sources, matcher: RulingMatcher) -> pl.DataFrame:
    """Leaves one row for each game of a log, and adds the column `in_log`."""
    if rows["time"].null_count() == rows.height:
        return rows.with_columns(in_log=False)
    rows = rows.with_columns(in_log=_is_report(matcher.findings))
    reports_of_pair = pl.sum("in_log").over("event_n", *PAIR.values())
    is_one_of_several = rows.select(pl.col("in_log") & (reports_of_pair > 1)).to_series()
    if is_one_of_several.any():
        several = rows.filter(is_one_of_several)
        leagues = set(events.filter(kind=LEAGUE)["event_n"])
        pairs = _reports_by_pair(several, sources)
        log = _Log(rows, pairs)
        games_by_pair = [_games_of_pair(reports, reports[0].event_n in leagues, log, matcher) for reports in pairs]
        games = [game for own in games_by_pair for game in own]
        for own in games_by_pair:
            _doubt_rematches(own, log.where_both_report, matcher)
        rows = pl.concat([rows.filter(~is_one_of_several), _row_per_game(several, games, matcher.findings)]).sort("n")
    # Each report that is left is a whole game, so no later step should look for its other side.
    return rows.with_columns(pl.col("own_side") & ~pl.col("in_log"))
