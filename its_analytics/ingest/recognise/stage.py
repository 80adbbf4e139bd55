"""The stage `recognise`: each sheet of a result file gets a reading, is passed over, or is refused."""

import re
from functools import lru_cache
from itertools import islice

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.read.sheet import CELL, Sheet, filled_lines
from its_analytics.ingest.recognise.columns import looks_like_results
from its_analytics.ingest.recognise.contents import with_outcomes, without_useless_rivals
from its_analytics.ingest.recognise.grid import find_grid
from its_analytics.ingest.recognise.header_row import Header, HeaderFinder, heading_round, heading_round_or_cut
from its_analytics.ingest.recognise.header_words import IGNORED, Headers, says_total, speaks_of_anonymity, split_side
from its_analytics.ingest.recognise.layouts import ROW_PER_GAME, reading_of
from its_analytics.ingest.recognise.reading import FINAL_TABLE, Column, Kept, Reading, Recognised
from its_analytics.ingest.recognise.stated import Stated, columns_absent, stated_header, with_stated
from its_analytics.ingest.sources import GRID, Sources
from its_analytics.names.vocabulary import is_word, word_set
from its_analytics.text import words

_ROWS_LOOKED_AT = 200  # in a sheet that has no header


@lru_cache
def _used_and_unused(cells: tuple[str, ...], reading: Reading) -> tuple[dict[str, list[str]], list[str]]:
    used: dict[str, list[str]] = {}
    columns = [*reading.columns, *((kept.column, "details") for kept in reading.kept)]
    for column, name in columns:
        used.setdefault(name, []).append(cells[column.position])
    positions = {column.position for column, _ in columns}
    return used, [cell for position, cell in enumerate(cells) if cell and position not in positions]


def record_reading(recognised: Recognised, header: Header, sources: Sources) -> None:
    """Notes which header is read as what. `its check` shows that."""
    at, _, reading = recognised
    source = sources.of(at)
    source.layout, source.header, source.titles = reading.layout, header.cells, header.titles
    source.columns, source.unused = _used_and_unused(tuple(header.cells), reading)
    if source.file.role == "events" or any(map(speaks_of_anonymity, source.unused)):
        source.recognised = recognised


def _sheet_round(sheet: Sheet, header: Header) -> int | None:
    """Takes the round from the nearest title above the header, or else from the sheet's name."""
    for title in reversed(header.titles):
        if (number := heading_round_or_cut(title.replace(CELL, " "))) is not None:
            return number
    name = (sheet.name or "").strip()
    if name.isdecimal() and len(name) < 3:
        return int(name)
    return heading_round_or_cut(name) if name else None


def _kept_columns(header: Header, reading: Reading, headers: Headers) -> tuple[Kept, ...]:
    """A kept column without a side belongs to the game. If each row is one player's, it belongs to that player."""
    unmarked = "details" if reading.layout == ROW_PER_GAME else "details_1"
    kept = []
    for position, cell in enumerate(header.cells if headers.keep else ()):
        if cell and (found := headers.kept(cell)):
            name, side = found
            kept.append(Kept(name, f"details_{side}" if side else unmarked, Column(position)))
    return tuple(kept)


def _holds_scores(row: list[str]) -> bool:
    return len(row) > 2 and sum(cell.strip()[:1].isdigit() for cell in row) > 1


def _looks_like_a_game(row: list[str]) -> bool:
    """Two texts beside two figures, or beside a score such as 7-3."""
    texts = sum(not cell.strip()[:1].isdigit() for cell in row)
    return texts > 1 and (_holds_scores(row) or any(re.fullmatch(r"\d\d? ?[-–:] ?\d\d?", cell.strip()) for cell in row))


def _lists_games(reading: Reading | Unreadable | None) -> bool:
    return isinstance(reading, Reading) and reading.layout not in (GRID, FINAL_TABLE)


def _may_hold_games(cell: str, headers: Headers) -> bool:
    """Whether a header in a final table names a round but no score, so that its cells may be games."""
    meaning = headers.read(cell)
    is_score = meaning is not None and meaning.quantity in ("op", "vp", "tp", "points", IGNORED)
    return (heading_round(cell) is not None or cell.isdecimal()) and not is_score


def _has_sure_score(header: Header, reading: Reading) -> bool:
    """Whether the header of the deciding column is beyond doubt. A mere "Score" may hold TP."""
    deciding = ("place", "tp_1") if reading.layout == FINAL_TABLE else ("op_1", "won_op")
    meanings = (header.meanings[column.position] for column in reading.columns_for(*deciding))
    return any(meaning and not meaning.weak for meaning in meanings)


def _is_total_of_a_side(cell: str, reading: Reading) -> bool:
    """If a sheet has "Total 1" and "Total 2", the column that we took for the OP may hold only a part of them."""
    return reading.layout == ROW_PER_GAME and says_total(cell) and bool(split_side(cell)[0])


class Recogniser:
    """Each sheet is recognised on its own.

    Its header is the row that its FILE.toml names, or else the first row that names a player and a score or an
    opponent. A sheet whose header gives no reading may still be a grid.
    """

    def __init__(self, headers: Headers, sources: Sources, findings: Findings) -> None:
        self.headers, self.sources, self.findings = headers, sources, findings
        self._finder = HeaderFinder(headers, looks_like_results)

    def recognise(self, sheets: list[tuple[int, Sheet]], stated: Stated) -> list[Recognised]:
        """Returns the sheets of one file that hold results."""
        stated_headers = {at: self._stated_header(sheet, stated) for at, sheet in sheets}
        if sheets and stated.columns and not any(stated_headers.values()):
            self.findings.refuse(min(stated_headers), columns_absent([sheet for _, sheet in sheets], stated))
            return []
        found = {at: self._read(sheet, stated_headers[at]) for at, sheet in sheets}
        sheets = self._without_other_levels(sheets, [sheet for at, sheet in sheets if _lists_games(found[at][1])])
        lists_games = any(_lists_games(found[at][1]) for at, sheet in sheets if not sheet.hidden)
        recognised, unknown = [], []
        for at, sheet in sheets:
            header, reading = found[at]
            if header is None or reading is None:
                unknown.append((at, sheet))
            elif sheet.hidden:
                self.sources.pass_over(at, sheet, "hidden")
                only_sums_up = lists_games and isinstance(reading, Reading) and reading.layout == FINAL_TABLE
                has_rows = any(sheet.first_row + index > header.row for index, _ in filled_lines(sheet.text))
                if has_rows and not only_sums_up:
                    self.findings.add("sheet_passed_over", at, why="hidden")
            elif isinstance(reading, Unreadable):
                reading.row = header.row
                self.findings.refuse(at, reading)
            elif reading.layout == GRID and lists_games:
                # A grid has no dates or rounds, so a later stage could not tell which of the games it repeats.
                self.sources.pass_over(at, sheet, "a grid beside the games")
                self.findings.add("sheet_passed_over", at, why="grid")
            else:
                recognised.append(self._accept(at, sheet, header, reading, stated))
        for at, sheet in unknown:
            self._pass_over_or_refuse(at, sheet, beside_results=len(unknown) < len(sheets))
        return recognised

    def _without_other_levels(self, sheets: list[tuple[int, Sheet]], of_games: list[Sheet]) -> list[tuple[int, Sheet]]:
        """In nested JSON, we read the outermost list of games, and pass over the lists around it and within it."""
        outermost = [sheet for sheet in of_games if not any(sheet.is_within(other) for other in of_games)]
        kept = []
        for at, sheet in sheets:
            if any(sheet.is_within(games) or games.is_within(sheet) for games in outermost):
                self.sources.pass_over(at, sheet, "a list around the games, or within them")
                if sheet in of_games:
                    self.findings.add("list_within_games", at)
            else:
                kept.append((at, sheet))
        return kept

    def _known_header(self, sheet: Sheet) -> Header | None:
        header = self._finder.find(sheet)
        return header and without_useless_rivals(header, sheet, self.headers)

    def _stated_header(self, sheet: Sheet, stated: Stated) -> Header | None:
        if stated.is_whole or not stated.columns:
            return stated_header(sheet, stated)
        header = self._known_header(sheet)
        return header and with_stated(header, stated)

    def _read(self, sheet: Sheet, stated: Header | None) -> tuple[Header | None, Reading | Unreadable | None]:
        """The sheet's header, and its reading or the reason why it has none."""
        header = stated or self._known_header(sheet)
        if header is None:
            return find_grid(sheet) or (None, None)
        header = with_outcomes(header, sheet)
        try:
            return header, reading_of(tuple(header.cells), tuple(header.meanings))
        except Unreadable as fault:
            grid = None if stated else find_grid(sheet)  # its top row may hold words such as "vs" and "OP"
            return grid or (header, fault)

    def _accept(self, at: int, sheet: Sheet, header: Header, reading: Reading, stated: Stated) -> Recognised:
        reading = header.place(
            reading,
            round=_sheet_round(sheet, header),
            kept=_kept_columns(header, reading, self.headers),
            blank_is_bye=stated.blank_is_bye,
        )
        recognised = Recognised(at, sheet, reading)
        record_reading(recognised, header, self.sources)
        unused = self.sources.of(at).unused
        if sheet.cut_off:
            self.findings.add("cut_off", at + sheet.first_row + sheet.text.count("\n"))
        if reading.by_winner:
            self.findings.add("no_scores", at + header.row, unused=", ".join(unused) or None)
        if reading.layout == FINAL_TABLE:
            rounds = [cell for cell in unused if _may_hold_games(cell, self.headers)]
            if len(rounds) > 1:
                self.findings.add("unread_games", at + header.row, headers=rounds)
        for cell, meaning in zip(header.cells, header.meanings, strict=True):
            if cell not in unused or stated.is_whole:
                continue
            # We may have taken another column for this one, such as a "Score" that holds TP for the OP.
            if _is_total_of_a_side(cell, reading):
                self.findings.add("rival_score", at + header.row, header=cell)
            elif not meaning and not word_set("score_like").isdisjoint(words(cell)):
                code = "unused_score" if _has_sure_score(header, reading) else "rival_score"
                self.findings.add(code, at + header.row, header=cell)
        return recognised

    def _heads_ratings(self, row: list[str]) -> bool:
        """Whether it is the header of a list with one player in each row, and their rating."""
        people = [meaning for cell in row if (meaning := self.headers.read(cell)) and meaning.is_person]
        return bool(people) and all(each.side != 2 for each in people) and any(is_word(cell, "rating") for cell in row)

    def _pass_over_or_refuse(self, at: int, sheet: Sheet, beside_results: bool) -> None:
        """Notes and lists of players are passed over. A sheet that may hold results is refused."""
        lines = islice(filled_lines(sheet.text), _ROWS_LOOKED_AT)
        rows = [[cell for cell in line.split(CELL) if cell.strip()] for _, line in lines]
        has_scores = any(map(_holds_scores, rows))
        quantities = {meaning.quantity for row in rows[:5] for cell in row if (meaning := self.headers.read(cell))}
        may_be_notes = beside_results or self.sources.of(at).file.extension == "txt"
        has_games = any(map(_looks_like_a_game, rows))
        is_named_for_a_round = heading_round(sheet.name or "") is not None
        if beside_results and not is_named_for_a_round and any(map(self._heads_ratings, rows[:5])):
            self.sources.pass_over(at, sheet, "a list of players, with no results")
            self.findings.add("sheet_of_ratings", at)
        elif has_games and (sheet.hidden or (beside_results and not is_named_for_a_round)):
            self.sources.pass_over(at, sheet, "no header that we know")
            self.findings.add("sheet_passed_over", at, why="hidden" if sheet.hidden else "no_header")
        elif sheet.hidden or (may_be_notes and not has_scores and not has_games):
            self.sources.pass_over(at, sheet, "no results in it")
        elif {"player", "pin"} & quantities and not has_scores and not has_games:
            self.sources.pass_over(at, sheet, "a list of players, with no results")
        elif beside_results and not is_named_for_a_round:
            self.sources.pass_over(at, sheet, "figures, but no games")
            self.findings.add("sheet_without_games", at)
        else:
            widest = max(rows[:5], key=len)
            self.findings.add("no_results_header", at, start=", ".join(widest)[:200])
