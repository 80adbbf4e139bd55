"""The problems that we find in the input, and the errors that we raise."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "note"]
_SHOWN = 5  # problems of one kind


class Problem(NamedTuple):
    """One finding about the input. `code` is the same for all findings of a kind."""

    severity: Severity
    code: str
    message: str
    fix: str = ""
    file: str | None = None
    sheet: str | None = None
    row: int | None = None
    value: str | None = None
    left_out: bool = False  # the row was read but not loaded

    @property
    def place(self) -> str:
        parts = (self.file, self.sheet and f'sheet "{self.sheet}"', self.row and f"row {self.row}")
        return ", ".join(part for part in parts if part)

    def __str__(self) -> str:
        return f"{self.place}{': ' if self.place else ''}{self.message} {self.fix}".strip()


def _summarise_kind(alike: list[Problem]) -> list[str]:
    """Each different mistake needs its own fix, so we show more errors. The same mistake is shown only a few times."""
    most = 4 * _SHOWN if alike[0].severity == "error" else _SHOWN
    lines, rest, times_seen = list[str](), list[Problem](), Counter[str | None]()
    for problem in alike:
        times_seen[problem.value] += 1
        if times_seen[problem.value] <= _SHOWN and len(lines) < most:
            lines.append(str(problem))
        else:
            rest.append(problem)
    if not rest:
        return lines
    files = list({problem.file for problem in rest if problem.file})
    where = ""
    if files:
        where = f" in {files[0]}" if len(files) == 1 else f" in {len(files):,} files"
    return [*lines, f"… and {len(rest):,} more like this{where}. `its check --all` lists them."]


def summarise(problems: Iterable[Problem]) -> list[tuple[Severity, str]]:
    """Returns lines to show, errors last: the first few problems of each kind, and a count of the rest."""
    kinds: dict[tuple[Severity, str], list[Problem]] = {}
    for problem in sorted(problems, key=lambda problem: ("note", "warning", "error").index(problem.severity)):
        kinds.setdefault((problem.severity, problem.code), []).append(problem)
    return [(severity, line) for (severity, _), alike in kinds.items() for line in _summarise_kind(alike)]


class ItsError(Exception):
    """The base of every error that this package raises on purpose. `problems` holds the details."""

    def __init__(self, message: str, problems: Iterable[Problem] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.problems = tuple(problems)

    def __str__(self) -> str:
        errors = summarise(p for p in self.problems if p.severity == "error")
        proposals = (p.message for p in self.problems if p.code == "proposal")
        return "\n".join([self.message, *(line for _, line in errors), *proposals])


class InputError(ItsError):
    """Raw files, season files or arguments that cannot be used as they are."""


class WrongCall(InputError):
    """Arguments that do not go together. A command ends with status 2."""


class WarehouseError(ItsError):
    """A warehouse that is missing, damaged, in use or of another format, or a query that fails."""


class FitError(ItsError):
    """A statistical model that did not converge."""


def file_error(error: OSError) -> InputError:
    """Turns the system's refusal to read or write a file into one of our errors."""
    where = f": {error.filename}" if error.filename else ""
    return InputError(f"{error.strerror or error}{where}. No file was left half written.")
