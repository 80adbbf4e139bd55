"""The open doubts, from the raw files as they are now; and recording their answers in rulings.csv."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Mapping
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
from its_analytics.workspace.reading import no_results
from its_analytics.workspace.review_files import COLUMNS, Reply, read_replies, with_rulings, write_sheet
from its_analytics.writing import write_whole

_LOOKALIKES = 20_000
_RULINGS = "rulings.csv"
_SAID = {True: "yes", False: "no", None: None}


class OpenDoubt(NamedTuple):
    doubt: Doubt
    row: Row  # as it is shown


def _row(finding: Finding, doubt: Doubt, data: Ingested) -> Row:
    [problem] = data.in_words([finding])
    if data.scrub.gives_away(finding):
        rows = [data.scrub(data.findings.place(at)) for at in finding.addresses]
        question = words.phrase("review", "anonymous", rows=rows)
    else:
        question = words.question(finding.code, **data.scrub.fields(finding))
    checksum = hashlib.sha256(repr([finding.code, *map(str, doubt.yes)]).encode()).hexdigest()
    return {
        "question": question,
        "answer": _SAID[doubt.proposed],
        "evidence": problem.message,
        "where": problem.place,
        "games": doubt.games,
        "code": problem.code,
        "id": f"d-{checksum[:10]}",
    }


def _open_in(data: Ingested) -> dict[str, OpenDoubt]:
    """By id, those that bear on the most games first."""
    doubts = [OpenDoubt(each.doubt, _row(each, each.doubt, data)) for each in data.doubts if each.doubt]
    return {each.row["id"]: each for each in sorted(doubts, key=lambda each: (-each.doubt.games, each.row["question"]))}


def _read(folders: Folders, files: list[RawFile]) -> Ingested:
    data = ingest(files, lookalikes=_LOOKALIKES)
    if data.seen.is_empty() and not data.findings.failed and not data.findings.left_out:
        raise no_results(folders, data.problems)
    return data


def open_doubts(folders: Folders) -> tuple[dict[str, OpenDoubt], list[Problem]]:
    data = _read(folders, find_files(folders.raw))
    errors = sum(finding.severity == "error" for finding in data.findings)
    return _open_in(data), [words.problem("review_partial", errors=errors)] if errors else []


class _Recording:
    """Takes as many rulings as give no new error together."""

    def __init__(self, files: list[RawFile], before: Ingested) -> None:
        self.files, self.old = files, next((file for file in files if file.name.lower() == _RULINGS), None)
        self.known = {problem.message for problem in before.problems}
        self.taken: list[Ruling] = []
        self.refused: dict[Ruling, Problem] = {}

    def file(self, more: list[Ruling]) -> RawFile:
        return in_memory(self.old.name if self.old else _RULINGS, with_rulings(self.old, [*self.taken, *more]))

    def take(self, batches: list[list[Ruling]]) -> None:
        """Halves them until the batches at fault stand alone."""
        rulings = [ruling for batch in batches for ruling in batch]
        problems = ingest(beside(self.files, [self.file(rulings)]), lookalikes=0).problems
        errors = [each for each in problems if each.severity == "error" and each.message not in self.known]
        if not errors:
            self.taken += rulings
        elif len(batches) == 1:
            self.refused |= dict.fromkeys(rulings, errors[0])
        else:
            self.take(batches[: len(batches) // 2])
            self.take(batches[len(batches) // 2 :])


def record(folders: Folders, replies: Mapping[str, Reply]) -> list[Problem]:
    """Adds a ruling for each reply to an open doubt, unless it would give an error."""
    with locked(folders, quiet):
        files = find_files(folders.raw)
        before = _read(folders, files)
        doubts, recording, problems = _open_in(before), _Recording(files, before), []
        questions, batches = {}, defaultdict(list)
        for key in (key for key in doubts if key in replies):
            (doubt, row), reply = doubts[key], replies[key]
            if ruling := doubt.yes if reply.answer else doubt.no:
                reason = words.phrase("review", "reason", question=row["question"], answer=_SAID[reply.answer])
                ruling = ruling._replace(reason=reply.reason or (None if before.hidden else reason))
                questions[ruling] = row["question"]
                # Two names may be swapped in an event, and so are taken together.
                batches[ruling.event if ruling.event and ruling.joins_people else key].append(ruling)
            else:
                problems.append(words.problem("needs_an_edit", question=row["question"], where=row["where"]))
        if stale := len(replies.keys() - doubts.keys()):
            problems.append(words.problem("no_longer_open", number=stale))
        if batches:
            recording.take(list(batches.values()))
        for ruling, error in recording.refused.items():
            problems.append(
                words.problem("answer_refused", question=questions[ruling], error=str(error._replace(fix="")))
            )
        if recording.taken:
            new = recording.file([])
            write_whole(Path(os.path.realpath(folders.raw / new.name)), new.data)
        return [*problems, words.problem("answers_recorded", number=len(recording.taken), path=folders.raw / _RULINGS)]


def _holds_no_work(path: Path, doubts: Mapping[str, OpenDoubt]) -> bool:
    """Whether a file is a sheet of ours, without an answer of the user's that is not yet recorded."""
    try:
        replies = read_replies(path)
    except InputError:
        return False
    return all(reply == (doubts[key].doubt.proposed, None) for key, reply in replies.items() if key in doubts)


def review(folders: Folders, out: Path | None, apply: Path | None) -> tuple[Rows, list[Problem]]:
    """The doubts that are open once the answers in `apply` are recorded. `out` is a sheet to write them to."""
    if out and out.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(f"{out} must end in .csv or .xlsx.")
    guard = Guard(folders)
    if out:
        guard.refuse_inputs(out)
    recorded = record(folders, read_replies(apply)) if apply else []
    doubts, problems = open_doubts(folders)
    rows = Rows.of(COLUMNS, (each.row for each in doubts.values()))._replace(types=list(COLUMNS.values()))
    if out:
        path = guard.place(out, lambda path: _holds_no_work(path, doubts))
        write_sheet(rows, path)
        proposed = sum(each.doubt.proposed is not None for each in doubts.values())
        problems += [*guard.problems, words.problem("review_saved", path=path, number=len(doubts), proposed=proposed)]
    return rows, [*recorded, *problems]
