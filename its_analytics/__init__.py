"""Unofficial standings, ratings and balance statistics for the Infinity Tournament System.

The names in `__all__` are the public API. Every module below this one is private.
"""

TYPE_CHECKING = False  # not from `typing`: a command passes through here before it can handle Ctrl-C
if TYPE_CHECKING:
    from its_analytics.api.frames import Analysis, analyse, rate
    from its_analytics.api.workspace import Workspace
    from its_analytics.errors import FitError, InputError, ItsError, Problem, WarehouseError
    from its_analytics.version import __version__
    from its_analytics.workspace.build import Build

__all__ = [
    "Analysis",
    "Build",
    "FitError",
    "InputError",
    "ItsError",
    "Problem",
    "WarehouseError",
    "Workspace",
    "__version__",
    "analyse",
    "rate",
]


def __getattr__(name: str) -> object:
    """Imports a public name when it is first asked for."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    import its_analytics.api.frames as api
    import its_analytics.errors as errors
    import its_analytics.version as version
    import its_analytics.workspace.build as build

    return next(getattr(module, name) for module in (api, errors, version, build) if hasattr(module, name))


def __dir__() -> list[str]:
    return __all__
