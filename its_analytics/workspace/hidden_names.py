"""Remembers who is anonymous, so that losing players.csv reveals nobody. Takes newly hidden names off the site."""

import hashlib
import json
import shutil
from contextlib import suppress
from pathlib import Path

from its_analytics.errors import InputError, Problem
from its_analytics.folders import Folders
from its_analytics.ingest.findings import Finding
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.privacy import skeleton
from its_analytics.ingest.read.encoding import decode
from its_analytics.ingest.read.files import WORKBOOKS, in_memory
from its_analytics.ingest.read.formats import read_sheets
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.report.site import write_site
from its_analytics.report.store import INDEX, Store
from its_analytics.warehouse.export import refresh_lists
from its_analytics.warehouse.reader import Reader
from its_analytics.words import problem
from its_analytics.writing import free_name, write_whole

Marks = frozenset[str]  # the checksums of one anonymous player's names and PINs


def _mark(letters: str) -> str:
    return hashlib.sha256(letters.encode()).hexdigest()[:20]


def _all(wishes: list[Marks]) -> Marks:
    return frozenset().union(*wishes)


def _text_of(path: Path) -> str:
    """Returns a file's text. For a file such as a picture, the text is empty."""
    file = in_memory(path.name, path.read_bytes())
    with suppress(Unreadable):
        if file.extension in (*WORKBOOKS, "parquet"):
            return "\n".join(sheet.text for sheet in read_sheets(file))
        return decode(file.data)[0]
    return ""


class HiddenNames:
    def __init__(self, folders: Folders, data: Ingested) -> None:
        self._folders, self._data, self._record = folders, data, folders.records / "hidden.json"
        self._earlier: list[Marks] = []
        with suppress(FileNotFoundError):
            try:
                self._earlier = [frozenset(marks) for marks in json.loads(self._record.read_bytes())]
            except (ValueError, TypeError):
                raise InputError(f"{self._record} is damaged. Check the anonymous players, and delete it.") from None
        self._wished = [frozenset(map(_mark, secrets)) for secrets in data.wishes]
        still_hidden = _all(self._wished)
        self._lapsed = [marks for marks in self._earlier if marks.isdisjoint(still_hidden)]

    def refuse_to_name(self) -> None:
        """Raises if a player who was anonymous would be named, unless their row now says `anonymous` is no."""
        if not self._lapsed:
            return
        consenting = set(self._data.listed.filter("consents")["id"])
        shown = self._data.players.filter(anonymous=False).select("id", "at", "name", "pin")
        lapsed, withdrawn, errors = _all(self._lapsed), set[str](), []
        for player, at, *texts in shown.iter_rows():
            marks = {_mark(skeleton(text)) for text in texts if text} & lapsed
            if player in consenting:
                withdrawn |= marks
            elif marks:
                errors.append(Finding("would_be_named", at, {}))
        if errors:
            raise InputError("Nothing was built, as it would name an anonymous player.", self._data.in_words(errors))
        self._lapsed = [marks for marks in self._lapsed if marks.isdisjoint(withdrawn)]

    def _move_files_that_name(self) -> list[Problem]:
        """reports/ is hosted, so any other file there that names a hidden player goes to data/kept."""
        reports, site, scrub = self._folders.reports, Store(self._folders).versions, self._data.scrub
        problems = []
        for path in sorted(reports.rglob("*")):
            name = path.relative_to(reports).as_posix()
            if name in site or name.startswith(".") or not path.is_file():
                continue
            if any(scrub(line) != line for line in (name, *_text_of(path).split("\n"))):
                kept = free_name(self._folders.kept / "reports" / name)
                kept.parent.mkdir(parents=True, exist_ok=True)
                shutil.move(path, kept)
                problems.append(
                    problem("moved_from_reports", path=scrub(str(kept)))._replace(file=scrub(f"reports/{name}"))
                )
        return problems

    def withdraw_new_names(self) -> list[Problem]:
        """Call this after the warehouse is published. It rewrites an existing site even with --no-report."""
        problems = []
        if _all(self._wished) - _all(self._earlier):
            if (self._folders.reports / INDEX).exists():
                write_site(self._folders)
            with Reader(self._folders) as reader:
                refresh_lists(reader)
            problems = self._move_files_that_name()
        remembered = [*self._wished, *self._lapsed]
        if remembered != self._earlier:
            write_whole(self._record, json.dumps([sorted(marks) for marks in remembered]))
        return problems
