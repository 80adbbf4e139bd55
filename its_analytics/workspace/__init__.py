"""Whole jobs on a workspace: building, adding a file, pairing, forecasting, closing a season."""

from collections.abc import Callable

Tell = Callable[[str], None]  # how a job says what it is doing, or whom it waits for


def quiet(message: str) -> None:
    pass
