"""What can go wrong, in words that say how to put it right."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "note"]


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


def summarise(problems: Iterable[Problem], each: int = 5) -> list[tuple[Severity, str]]:
    """Lines to show, errors last: the first few problems of each kind, and a count of the rest."""
    kinds: dict[tuple[Severity, str], list[Problem]] = {}
    for problem in problems:
        kinds.setdefault((problem.severity, problem.code), []).append(problem)
    lines: list[tuple[Severity, str]] = []
    for (severity, _), alike in sorted(kinds.items(), key=lambda k: ("note", "warning", "error").index(k[0][0])):
        # Different mistakes each need a hand of their own; the same mistake needs saying only a few times.
        shown, seen, rest = 0, dict[str | None, int](), list[Problem]()
        for problem in alike:
            seen[problem.value] = seen.get(problem.value, 0) + 1
            if seen[problem.value] <= each and shown < (4 * each if severity == "error" else each):
                lines.append((severity, str(problem)))
                shown += 1
            else:
                rest.append(problem)
        if rest:
            files = list(dict.fromkeys(p.file for p in rest if p.file))
            where = f" in {files[0] if len(files) == 1 else f'{len(files):,} files'}" if files else ""
            lines.append((severity, f"… and {len(rest):,} more like this{where}. `its check --all` lists them."))
    return lines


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
