"""The last build's fitted rows, so that a season whose games are the same is not fitted again."""

import hashlib
import io
import zipfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import polars as pl

from its_analytics.version import program_checksum
from its_analytics.writing import aside

Frames = dict[str, pl.DataFrame]


def _key(inputs: Sequence[pl.DataFrame]) -> str:
    digest = hashlib.sha256(repr([program_checksum(), np.__version__, pl.__version__]).encode())
    for frame in inputs:
        digest.update(frame.write_csv().encode())
    return digest.hexdigest()


class KeptFits:
    """A zip of Arrow files, each named KEY/TABLE. Its checksums notice damage. It may be deleted."""

    def __init__(self, path: Path) -> None:
        self._path, self._used = path, dict[str, pl.DataFrame]()

    def _read(self, key: str, names: Sequence[str]) -> Frames | None:
        with suppress(Exception), zipfile.ZipFile(self._path) as kept:  # a damaged zip raises all manner of things
            return {name: pl.read_ipc(io.BytesIO(kept.read(f"{key}/{name}"))) for name in names}
        return None

    def tables(self, names: Sequence[str], inputs: Sequence[pl.DataFrame], fit: Callable[[], Frames]) -> Frames:
        """The named tables, which `fit` makes from the `inputs` and nothing else."""
        key = _key(inputs)
        frames = self._read(key, names) or fit()
        self._used |= {f"{key}/{name}": frame for name, frame in frames.items()}
        return frames

    def save(self) -> None:
        """Only what this build used: older rows may name a player who is anonymous by now."""
        with aside(self._path) as file, zipfile.ZipFile(file, "w") as kept:
            for name, frame in self._used.items():
                kept.writestr(zipfile.ZipInfo(name), frame.write_ipc(None).getvalue())
