"""What a command is given, and what it returns."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cached_property
from typing import TYPE_CHECKING, Generic, NamedTuple, ParamSpec, TypeVar

from its_analytics.errors import Problem
from its_analytics.folders import Folders
from its_analytics.warehouse.rows import Rows
from its_analytics.workspace import Tell, quiet

if TYPE_CHECKING:
    from its_analytics.warehouse.reader import Reader

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Facts = TypeVar("Facts")


class Answer(NamedTuple, Generic[Facts]):
    rows: Rows
    facts: Facts  # what a title or a footer needs, such as the season that was chosen
    problems: Sequence[Problem] = ()


class Call(ExitStack):
    """One run of a command on a workspace. Whatever the command opens is closed when the `with` block ends."""

    def __init__(
        self,
        folders: Folders,
        tell: Callable[[list[Problem]], None],
        waiting: Tell = quiet,
        unsaved: "Reader | None" = None,
    ) -> None:
        """`tell` shows problems at once, so that the user sees them even if the command fails later.

        `unsaved` is a warehouse in memory, to read in place of the workspace's.
        """
        super().__init__()
        self.folders, self.tell, self.waiting, self.unsaved = folders, tell, waiting, unsaved

    def progress(self, step: str) -> None:
        """Says what a slow command is doing. Only a terminal shows it."""

    def migrate(self) -> None:
        """Rebuilds the warehouse if an earlier release wrote it."""
        from its_analytics.workspace.migrate import migrate

        self.tell(migrate(self.folders, self.waiting))

    @cached_property
    def reader(self) -> "Reader":
        """The warehouse, in the format of this release."""
        return self.open_warehouse()

    def open_warehouse(self, any_version: bool = False) -> "Reader":
        """Opens the warehouse. If an earlier release wrote it, it is migrated first, unless `any_version` is set."""
        from its_analytics.warehouse.catalogue import FORMAT_VERSION
        from its_analytics.warehouse.reader import Reader

        if self.unsaved:
            reader = self.enter_context(self.unsaved.for_thread())
            reader.db.execute("BEGIN")  # and never commit, so that no query can change it
            return reader
        reader = self.enter_context(Reader(self.folders, any_version=True))
        if any_version or reader.format_version == FORMAT_VERSION:
            return reader
        reader.db.close()
        self.migrate()
        return self.enter_context(Reader(self.folders))
