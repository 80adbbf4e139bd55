"""Lists the open doubts of the raw files as they are now, and records their answers in rulings.csv."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from its_analytics import words
from its_analytics.errors import InputError, Problem
from its_analytics.folders import Folders
from its_analytics.ingest.findings import Finding
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.pipeline import ingest
from its_analytics.ingest.read.files import RawFile, find_files, in_memory
from its_analytics.ingest.rulings import Doubt, Ruling
from its_analytics.outputs import Guard
from its_analytics.warehouse.rows import Row, Rows
from its_analytics.workspace import quiet
from its_analytics.workspace.incoming import beside
from its_analytics.workspace.lock import locked
from its_analytics.workspace.reading import no_results, read
from its_analytics.workspace.review_files import COLUMNS, Reply, read_replies, with_rulings, write_sheet
from its_analytics.workspace.stamp import closed_seasons
from its_analytics.writing import write_whole

_LOOKALIKES = 20_000  # A review looks into more pairs of names than a build does.
_RULINGS = "rulings.csv"
_ANSWER_WORDS = {True: "yes", False: "no", None: None}


class OpenDoubt(NamedTuple):
    doubt: Doubt
    row: Row  # as it is shown


def _row(finding: Finding, doubt: Doubt, data: Ingested) -> Row:
    [problem] = data.in_words([finding])
    checksum = hashlib.sha256(repr([finding.code, *map(str, doubt.yes)]).encode()).hexdigest()
    return {
        "question": data.question(finding),
        "answer": _ANSWER_WORDS[doubt.proposed],
        "evidence": problem.message,
        "where": problem.place,
        "games": doubt.games,
        "code": problem.code,
        "id": f"d-{checksum[:10]}",
    }


def _open_in(data: Ingested) -> dict[str, OpenDoubt]:
    """Returns the open doubts by id. Those that affect the most games come first.

    A question about two PINs goes before all others, as its answer may settle them.
    """
    doubts = [OpenDoubt(each.doubt, _row(each, each.doubt, data)) for each in data.doubts if each.doubt]
    doubts.sort(key=lambda each: (each.row["code"] != "similar_pin", -each.doubt.games, each.row["question"]))
    return {each.row["id"]: each for each in doubts}


def _read(folders: Folders, files: list[RawFile]) -> Ingested:
    data = read(files, closed=closed_seasons(folders), lookalikes=_LOOKALIKES)
    if data.is_empty and not data.findings.failed and not data.findings.left_out:
        raise no_results(folders, data.problems)
    return data


def _open_doubts(folders: Folders) -> tuple[dict[str, OpenDoubt], list[Problem]]:
    data = _read(folders, find_files(folders.raw))
    errors = data.in_words(finding for finding in data.findings if finding.severity == "error")
    as_warnings = [error._replace(severity="warning") for error in errors]
    problems = [*as_warnings, words.problem("review_partial", errors=len(errors))] if errors else []
    return _open_in(data), problems


class _Answer(NamedTuple):
    question: str
    ruling: Ruling


class _Recording:
    """Collects the answers whose rulings give no new error together."""

    def __init__(self, files: list[RawFile], before: Ingested) -> None:
        self._files = files
        self._old_file = next((file for file in files if file.name.lower() == _RULINGS), None)
        self._old_messages = {problem.message for problem in before.problems}
        self.taken: list[Ruling] = []
        self.refusals: list[Problem] = []

    def rulings_file(self, more: Iterable[Ruling] = ()) -> RawFile:
        name = self._old_file.name if self._old_file else _RULINGS
        return in_memory(name, with_rulings(self._old_file, [*self.taken, *more]))

    def _new_error(self, rulings: list[Ruling]) -> Problem | None:
        data = ingest(beside(self._files, [self.rulings_file(rulings)]), lookalikes=0)
        errors = (problem for problem in data.problems if problem.severity == "error")
        return next((error for error in errors if error.message not in self._old_messages), None)

    def take(self, batches: list[list[_Answer]]) -> None:
        """Tries all the batches at once. If that gives an error, it halves them until those at fault stand alone."""
        rulings = [answer.ruling for batch in batches for answer in batch]
        error = self._new_error(rulings)
        if error is None:
            self.taken += rulings
        elif len(batches) == 1:
            reason = str(error._replace(fix=""))
            self.refusals += [
                words.problem("answer_refused", question=each.question, error=reason) for each in batches[0]
            ]
        else:
            half = len(batches) // 2
            self.take(batches[:half])
            self.take(batches[half:])


def _reason(question: str, reply: Reply, data: Ingested) -> str | None:
    """Without the keeper's own reason, a ruling quotes its question, unless that could give a hidden name away."""
    if reply.reason:
        return reply.reason
    if data.hidden:
        return None
    return words.phrase("review", "reason", question=question, answer=_ANSWER_WORDS[reply.answer])


def _batches(replies: Mapping[str, Reply], data: Ingested) -> tuple[list[list[_Answer]], list[Problem]]:
    """Turns replies into batches of answers that stand or fall together. The problems tell of the other replies."""
    doubts = _open_in(data)
    batches, problems = defaultdict(list), []
    for doubt_id, (doubt, row) in doubts.items():
        reply = replies.get(doubt_id)
        if reply is None:
            continue
        ruling = doubt.yes if reply.answer else doubt.no
        if ruling is None:
            problems.append(words.problem("needs_an_edit", question=row["question"], where=row["where"]))
            continue
        ruling = ruling._replace(reason=_reason(row["question"], reply, data))
        # Two names may be swapped in an event. Correcting only one of them would give an error.
        batch = ruling.event if ruling.event and ruling.joins_people else doubt_id
        batches[batch].append(_Answer(row["question"], ruling))
    if no_longer_open := replies.keys() - doubts.keys():
        problems.append(words.problem("no_longer_open", number=len(no_longer_open)))
    return list(batches.values()), problems


def record(folders: Folders, replies: Mapping[str, Reply]) -> list[Problem]:
    """Adds a ruling for each reply to an open doubt, unless it would give an error."""
    with locked(folders, quiet):
        files = find_files(folders.raw)
        before = _read(folders, files)
        batches, problems = _batches(replies, before)
        recording = _Recording(files, before)
        if batches:
            recording.take(batches)
        if recording.taken:
            new = recording.rulings_file()
            write_whole(Path(os.path.realpath(folders.raw / new.name)), new.data)
    summary = words.problem("answers_recorded", number=len(recording.taken), path=folders.raw / _RULINGS)
    if not recording.taken:
        summary = summary._replace(fix="")
    return [*problems, *recording.refusals, summary]


def review(folders: Folders, out: Path | None, apply: Path | None) -> tuple[Rows, list[Problem]]:
    """Records the answers in the sheet `apply`, and returns the doubts that are left. It also writes them to `out`."""
    if out and out.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(f"{out} must end in .csv or .xlsx.")
    guard = Guard(folders)
    if out:
        guard.refuse_inputs(out)
    recorded = record(folders, read_replies(apply)) if apply else []
    doubts, problems = _open_doubts(folders)
    rows = Rows.of(COLUMNS, (each.row for each in doubts.values()))._replace(types=list(COLUMNS.values()))
    if out:
        with guard.writing(out, "review") as path:
            write_sheet(rows, path)
        proposed = sum(each.doubt.proposed is not None for each in doubts.values())
        problems += [*guard.problems, words.problem("review_saved", path=path, number=len(doubts), proposed=proposed)]
    return rows, [*recorded, *problems]
