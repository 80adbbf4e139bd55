"""The Python API: a method for each command, over the same jobs and queries. docs/python.md is its manual.

Imports wait until a method needs them, as they are most of a small call's time.
"""

from typing import cast

from its_analytics.api.arguments import AnyFrame, Frame, Location, converted, warn
from its_analytics.api.jobs import Jobs
from its_analytics.api.statistics import Selections
from its_analytics.errors import InputError
from its_analytics.folders import Folders


class Workspace(Jobs, Selections):
    """A folder with data/raw. Each call reads the warehouse as it is then, and holds nothing open.

    A method is the command of its name, with the command's options as keywords.
    """

    def __init__(self, path: Location = ".") -> None:
        self._folders = Folders(path)

    def __repr__(self) -> str:
        return f"Workspace({str(self._folders.root)!r})"


def rate(
    games: AnyFrame,
    *,
    season: str | None = None,
    table: str = "rankings",
    workspace: Workspace | Location | None = None,
) -> AnyFrame:
    """Rates a pandas or polars frame of games, in any layout that a file may have, and writes nothing.

    Gives `table` as a frame of the same library. Games without a date count as one day of `season`.
    A `workspace` lends its season files, aliases, players, events and rulings, but none of its results.
    """
    from its_analytics.workspace.rate import table_from_frame

    library = type(games).__module__.partition(".")[0]
    if library not in ("polars", "pandas") or type(games).__name__ != "DataFrame":
        raise InputError(f"`games` is a pandas or polars DataFrame, not {type(games).__name__}.")
    folders = (
        workspace._folders if isinstance(workspace, Workspace) else None if workspace is None else Folders(workspace)
    )
    rated, problems = table_from_frame(games, season, table, folders)
    warn(problems)
    return cast(AnyFrame, converted(rated, cast(Frame, library)))
