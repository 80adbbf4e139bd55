"""One function for each command. `cli/` renders what it returns, and `Workspace` converts it.

Each function takes a `Call` first. Write `commands.lists.rankings`: the module is imported when it is first used,
because imports are most of a small command's time.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from its_analytics.commands import building as building
    from its_analytics.commands import charts as charts
    from its_analytics.commands import comparisons as comparisons
    from its_analytics.commands import data as data
    from its_analytics.commands import events as events
    from its_analytics.commands import forecasts as forecasts
    from its_analytics.commands import keeping as keeping
    from its_analytics.commands import lists as lists
    from its_analytics.commands import players as players
    from its_analytics.commands import statistics as statistics
else:

    def __getattr__(name: str) -> object:
        if name.startswith("_"):  # tools look for attributes such as __wrapped__
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
