"""Bringing the warehouse of an earlier release up to this one's format, which is done by building it again."""

from its_analytics.errors import Problem
from its_analytics.folders import Folders
from its_analytics.workspace import Tell, quiet


def migrate(folders: Folders, waiting: Tell = quiet) -> list[Problem]:
    """Rebuilds a warehouse of an older format, and returns a note and any warnings. Otherwise it does nothing.

    It raises WarehouseError if the warehouse cannot be rebuilt. Call it before taking the workspace's lock.
    """
    return []  # no format is older than version 1
