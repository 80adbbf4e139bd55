"""Finding each sheet's table of results, and its plan. A sheet that has none is passed over or refused."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.opening import sheets_of
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.read.sheet import CELL, Sheet, filled_lines
from its_analytics.ingest.recognise.header_row import Header, HeaderFinder, Table, heading_round, heading_round_or_cut
from its_analytics.ingest.recognise.header_words import Headers
from its_analytics.ingest.recognise.layouts import cross_table, row_per_game, row_per_player
from its_analytics.ingest.recognise.plan import Kept, Plan
from its_analytics.ingest.recognise.planning import looks_like_results, make_plan, require_results
from its_analytics.ingest.recognise.questions import read_question, with_questions
from its_analytics.ingest.recognise.split import record_reading
from its_analytics.ingest.recognise.stated import Stated, stated_table
from its_analytics.ingest.sources import row_of
from its_analytics.names.vocabulary import word_set
from its_analytics.text import fold, words

_ROWS_LOOKED_AT = 200  # of a sheet without a header
_OF_GAMES = {row_per_game.NAME, row_per_player.NAME}


class Found(NamedTuple):
    table: Table
    plan: Plan | Unreadable


def _sheet_round(sheet: Sheet, table: Table) -> int | None:
    """The round that the last title above the header gives, else the sheet's name."""
    name = (sheet.name or "").strip()
    found = [int(name) if name.isdecimal() and len(name) < 3 else heading_round_or_cut(name)]
    found += [heading_round_or_cut(title.replace(CELL, " ")) for title in table.header.titles]
    return next((number for number in reversed(found) if number is not None), None)


def _planned(header: Header) -> Plan | Unreadable:
    try:
        require_results(plan := make_plan(header), header)
    except Unreadable as fault:
        return fault
    return plan


class TableFinder:
    """Tries what a FILE.toml states, then the headers that we know, then a form's questions, then a grid."""

    def __init__(self, headers: Headers, findings: Findings) -> None:
        self.headers, self.findings = headers, findings
        self._known = HeaderFinder(headers, looks_like_results)
        self._asking = HeaderFinder(headers, looks_like_results, questions=True)
        self._plans: dict[tuple[object, ...], Plan | Unreadable] = {}

    def knows(self, text: str) -> bool:
        return self.headers.knows(text) or bool(read_question(text))

    def _by_known_header(self, table: Table) -> Found:
        """Questions among its other headers may add to the plan, but not make it another kind of table."""
        header = table.header
        if (key := tuple(header.cells)) not in self._plans:
            plan = _planned(header)
            self._plans[key] = plan
            asked = header._replace(columns=with_questions(header.cells, header.columns))
            if isinstance(plan, Plan) and asked != header and isinstance(more := _planned(asked), Plan):
                used = [header.cells[field.position] for field in more.fields if not header.columns[field.position]]
                if used and (more.layout == plan.layout or {more.layout, plan.layout} == _OF_GAMES):
                    self._plans[key] = more
        return Found(table, self._plans[key])

    def _by_other_means(self, sheet: Sheet, at: int, failed: Found | None) -> Found | None:
        table = self._asking.find(sheet, at)
        asked = Found(table, _planned(table.header)) if table else None
        if asked and isinstance(asked.plan, Plan):
            return asked
        grid = cross_table.find(sheet, at)
        return Found(*grid) if grid else asked if failed and asked else failed

    def _found_in(self, sheets: list[tuple[int, Sheet]], file: RawFile, stated: Stated) -> dict[int, Found]:
        found = {}
        for at, sheet in sheets:
            if stated.columns and (table := stated_table(sheet, at, stated)):
                found[at] = Found(table, _planned(table.header))
        if stated.columns and sheets and not found:
            cells = {fold(cell) for _, sheet in sheets for cell in sheet.text[:100_000].replace("\n", CELL).split(CELL)}
            named = [name for name in stated.columns.values() if isinstance(name, str)]
            raise Unreadable(
                "columns_absent", headers=[f'"{n}"' for n in [n for n in named if fold(n) not in cells] or named]
            )
        for at, sheet in sheets:
            if at not in found and (table := self._known.find(sheet, at)):
                found[at] = self._by_known_header(table)
        alone = not found  # beside known results, a form or a grid would only repeat them
        for at, sheet in sheets:
            failed = at in found and isinstance(found[at].plan, Unreadable) and not stated.columns
            if (alone or failed) and (other := self._by_other_means(sheet, at, found.get(at))):
                found[at] = other
        return found

    def _pass_over_or_refuse(self, at: int, sheet: Sheet, beside_results: bool) -> None:
        """Notes and lists of players are passed over, and possible results refused."""
        source = self.findings.sources.of(at)
        lines = islice(filled_lines(sheet.text), _ROWS_LOOKED_AT)
        rows = [[cell for cell in line.split(CELL) if cell.strip()] for _, line, _ in lines]
        scores = sum(len(row) > 2 and sum(cell.strip()[:1].isdigit() for cell in row) > 1 for row in rows)
        quantities = {column.quantity for row in rows[:5] for cell in row if (column := self.headers.read(cell))}
        if sheet.hidden or ((beside_results or source.file.extension == "txt") and not scores):
            source.note = "no results in it"
        elif {"player", "pin"} & quantities and not scores:
            source.note = "a list of players, with no results"
        elif beside_results and heading_round(sheet.name or "") is None:
            source.note = "no header that we know"
            self.findings.add("sheet_without_header", at)
        else:
            widest = max(rows[:5], key=len)
            self.findings.add("no_results_header", at, start=", ".join(widest)[:200])

    def _with_kept(self, plan: Plan, header: Header) -> Plan:
        """An unmarked column is the game's; or, where a row is one player's, that player's."""
        unmarked = "details" if plan.layout == row_per_game.NAME else "details_1"
        found = ((position, self.headers.kept(cell)) for position, cell in enumerate(header.cells) if cell)
        kept = (Kept(each[0], f"details_{each[1]}" if each[1] else unmarked, i) for i, each in found if each)
        return plan._replace(kept=tuple(kept))

    def _record(self, sheet: Sheet, at: int, table: Table, plan: Plan, is_stated: bool) -> None:
        record_reading(table, plan, self.findings)
        unused = self.findings.sources.of(at).unused
        if sheet.cut_off:
            self.findings.add("cut_off", at + sheet.first_row + sheet.text.count("\n"))
        if plan.by_winner:
            self.findings.add("no_scores", table.at, unused=", ".join(unused) or None)
        for cell, column in zip(table.header.cells, table.header.columns, strict=True):
            # Another column may be standing in for it, as "Score" holding TP would for the OP.
            if not is_stated and not column and cell in unused and not word_set("score_like").isdisjoint(words(cell)):
                self.findings.add("unused_score", table.at, header=cell)

    def tables(self, file: RawFile, stated: Stated) -> Iterator[tuple[Table, Plan]]:
        findings = self.findings
        sheets = sheets_of(file, lambda text: text in stated.columns.values() or self.knows(text), findings)
        try:
            found = self._found_in(sheets, file, stated)
        except Unreadable as fault:
            findings.refuse(sheets[0][0], fault)
            return
        for at, sheet in sheets:
            if at not in found:
                self._pass_over_or_refuse(at, sheet, bool(found))
                continue
            table, plan = found[at]
            if sheet.hidden:
                findings.sources.of(at).note = "hidden"
                findings.add("sheet_hidden", at)
            elif isinstance(plan, Unreadable):
                plan.row = row_of(table.at)
                findings.refuse(at, plan)
            else:
                plan = self._with_kept(plan, table.header) if self.headers.keep else plan
                plan = plan._replace(blank_is_bye=True) if stated.blank_is_bye else plan
                self._record(sheet, at, table, plan, bool(stated.columns))
                yield (
                    (table._replace(round=_sheet_round(sheet, table)) if sheet.name or table.header.titles else table),
                    plan,
                )
