"""Rating and analysing a frame of games, without a workspace."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from html import escape
from typing import TYPE_CHECKING, Any, TypeVar, cast

from its_analytics.api.arguments import Frame, Location, as_path, converted, warn_of
from its_analytics.api.lookups import Lookups
from its_analytics.api.workspace import Workspace
from its_analytics.commands.call import Call
from its_analytics.errors import InputError, Problem, file_error
from its_analytics.text import printable
from its_analytics.words import count

if TYPE_CHECKING:
    from its_analytics.warehouse.reader import Reader

AnyFrame = TypeVar("AnyFrame")


def _library_of(games: object) -> Frame:
    library = type(games).__module__.partition(".")[0]
    if library not in ("polars", "pandas") or type(games).__name__ != "DataFrame":
        raise InputError(f"`games` is a pandas or polars DataFrame, not {type(games).__name__}.")
    return cast(Frame, library)


def rate(
    games: AnyFrame,
    *,
    season: str | None = None,
    table: str = "rankings",
    workspace: Workspace | Location | None = None,
) -> AnyFrame:
    """Rates a pandas or polars frame of games, in any layout that a file may have, and writes nothing.

    Returns `table` as a frame of the same library. Games without a date count as one day of `season`.
    With `workspace`, we use its season files, aliases, players, events and rulings, but none of its results.
    """
    from its_analytics.workspace.rate import table_from_frame

    library = _library_of(games)
    if workspace is not None and not isinstance(workspace, Workspace):
        workspace = Workspace(workspace)
    try:
        rated, problems = table_from_frame(games, season, table, workspace._folders if workspace else None)
    except OSError as error:
        raise file_error(error) from error
    warn_of(problems)
    return cast(AnyFrame, converted(rated, library))


class Analysis(Lookups):
    """What `analyse` gives: a warehouse in memory, with the lookups and the charts of a `Workspace`."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def _call(self, tell: Callable[[list[Problem]], None]) -> Call:
        return Call(self._reader.folders, tell, unsaved=self._reader)

    def _summary(self) -> list[str]:
        lines = []
        for season in (row for row in self.table("seasons").to_dicts() if row["events"]):
            key = season["season"]
            sizes = [count(season["games"], "game"), count(season["events"], "event")]
            lines.append(f"{season['name']}{' (simulated data)' if season['simulated'] else ''}: {', '.join(sizes)}")
            leaders = self.table("rankings", season=key).filter(world_rank=1)["player_name", "rating"][:3]
            lines += [f"Highest rating: {name}, {rating:.0f}" for name, rating in leaders.rows()]
            lines += [f"First turn: {each}" for each in self.table("first_turn_balance", season=key)["verdict"]]
            factions = self.table("faction_strength", season=key)
            lines += [f"{name}: {verdict}" for name, verdict in factions.filter("flagged")["faction", "verdict"].rows()]
            if factions["adjusted_win_rate"].count() and not factions["flagged"].any():
                lines.append("No faction shows an edge beyond chance")
        return lines

    def __repr__(self) -> str:
        return "\n".join(map(printable, self._summary()))

    def _repr_html_(self) -> str:
        return f"<p>{'<br>'.join(map(escape, self._summary()))}</p>"


def analyse(
    games: Any,
    season: str | None = None,
    rules: Location | Mapping[str, Any] | None = None,
    columns: Mapping[str, str] | None = None,
) -> Analysis:
    """Rates and fits a pandas or polars frame of games once, in memory.

    `rules` is a season file, or a dict with its keys. `columns` names your column for each of ours,
    as in {"player_1": "home"}.
    """
    from its_analytics.workspace.rate import warehouse_from_frame

    _library_of(games)
    try:
        own_rules = rules if rules is None or isinstance(rules, Mapping) else as_path(rules)
        reader, problems = warehouse_from_frame(games, season, own_rules, columns or {})
    except OSError as error:
        raise file_error(error) from error
    warn_of(problems)
    return Analysis(reader)
