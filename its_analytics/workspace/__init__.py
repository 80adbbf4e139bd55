"""The jobs that work on a workspace's files: building, adding a file, pairing, forecasting, closing a season."""

from collections.abc import Callable

Tell = Callable[[str], None]  # how a job says what it is doing, or whom it waits for


def quiet(message: str) -> None:
    pass
