"""Brings the warehouse of an earlier release up to the current format, by building it again."""

from contextlib import suppress

from its_analytics.errors import ItsError, Problem, WarehouseError
from its_analytics.folders import Folders
from its_analytics.warehouse.catalogue import FORMAT_VERSION
from its_analytics.warehouse.reader import Reader
from its_analytics.workspace import Tell, quiet


def migrate(folders: Folders, waiting: Tell = quiet) -> list[Problem]:
    """Rebuilds a warehouse of an older format, and returns a note and any warnings. Otherwise it does nothing.

    It raises WarehouseError if the warehouse cannot be rebuilt. Call it before taking the workspace's lock.
    """
    if not _is_older(folders):
        return []
    from its_analytics.workspace.lock import locked

    try:
        with locked(folders, waiting):
            if not _is_older(folders):
                return []  # another command migrated it while this one waited
            return _rebuild(folders)
    except ItsError as error:
        raise WarehouseError(_refusal(folders, error.message), error.problems) from None
    except OSError as error:
        raise WarehouseError(_refusal(folders, f"{error.filename or folders.root}: {error.strerror}.")) from None


def _is_older(folders: Folders) -> bool:
    """A file that cannot be opened counts as not older. The reader that the command opens next says what is wrong."""
    with suppress(WarehouseError), Reader(folders, any_version=True) as reader:
        return reader.format_version < FORMAT_VERSION
    return False


def _rebuild(folders: Folders) -> list[Problem]:
    from its_analytics.workspace.rebuild import rebuild
    from its_analytics.workspace.stamp import Inputs

    if not folders.raw.is_dir():
        raise WarehouseError(f"The folder {folders.raw} is not there.")
    with Reader(folders, any_version=True) as reader:
        skip_invalid = reader.has_errors()  # only a build with --skip-invalid records errors
    _, problems = rebuild(folders, Inputs(folders, skip_invalid), migrating=True)
    return [problem for problem in problems if problem.severity == "warning" or problem.code == "migrated"]


def _refusal(folders: Folders, reason: str) -> str:
    return (
        f"The warehouse {folders.warehouse} is from an earlier release, and must be rebuilt from the raw files. "
        f"That could not be done. {reason} "
        f"The warehouse is unchanged, and {folders.command('sql')} still reads it."
    )
