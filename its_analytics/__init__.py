"""Unofficial standings, ratings and balance statistics for the Infinity Tournament System.

The names in `__all__` are the public API. Every module below this one is private.
"""

from its_analytics.api import Workspace, rate
from its_analytics.errors import FitError, InputError, ItsError, Problem, WarehouseError
from its_analytics.version import __version__
from its_analytics.workspace.build import Build

__all__ = [
    "Build",
    "FitError",
    "InputError",
    "ItsError",
    "Problem",
    "WarehouseError",
    "Workspace",
    "__version__",
    "rate",
]
