"""A build's fits, season by season. They are kept, so that a season whose games are the same is not fitted again."""

import hashlib
import io
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import polars as pl

from its_analytics.version import program_checksum
from its_analytics.warehouse.coded import distinct
from its_analytics.warehouse.fits import Fits, ToFit
from its_analytics.warehouse.stage import Stage
from its_analytics.writing import atomic_write


def _key(chosen: ToFit, regions: pl.DataFrame | None) -> str:
    """A checksum of all that `Fits` is given, and of what does the arithmetic."""
    program = [program_checksum(), np.__version__, pl.__version__]
    digest = hashlib.sha256(repr([program, sorted(chosen.parent_of.items())]).encode())
    digest.update(chosen.games.write_csv().encode())
    if regions is not None:
        digest.update(regions.sort("player_id").write_csv().encode())
    return digest.hexdigest()


class KeptFits:
    """A zip of Arrow files, each named KEY/TABLE. Its checksums notice damage. It may be deleted."""

    def __init__(self, path: Path) -> None:
        self._path, self._used = path, dict[str, pl.DataFrame]()

    def _read(self, key: str, names: Sequence[str]) -> Stage | None:
        with suppress(Exception), zipfile.ZipFile(self._path) as kept:  # a damaged zip raises all manner of things
            return {name: pl.read_ipc(io.BytesIO(kept.read(f"{key}/{name}"))) for name in names}
        return None

    def tables(self, season: str, chosen: ToFit, names: Sequence[str], regions: pl.DataFrame | None) -> Stage:
        """What `Fits.tables` gives."""
        key = _key(chosen, regions)
        frames = self._read(key, [f"fit_{name}" for name in names]) or Fits(season, chosen, regions).tables(names)
        self._used |= {f"{key}/{name}": frame for name, frame in frames.items()}
        return frames

    def save(self) -> None:
        """Only what this build used: older rows may name a player who is anonymous by now."""
        with atomic_write(self._path) as file, zipfile.ZipFile(file, "w") as kept:
            for name, frame in self._used.items():
                kept.writestr(zipfile.ZipInfo(name), frame.write_ipc(None).getvalue())


def fit_seasons(chosen: ToFit, names: Sequence[str], regions: pl.DataFrame | None, kept: KeptFits | None) -> Stage:
    """Each season by itself. Without games the tables are empty, but have their columns."""
    fits = []
    for season in distinct(chosen.games["season"]).to_list() or [""]:
        own = chosen._replace(games=chosen.games.filter(season=season))
        own_regions = None if regions is None else regions.filter(season=season)
        if kept:
            fits.append(kept.tables(season, own, names, own_regions))
        else:
            fits.append(Fits(season, own, own_regions).tables(names))
    return {name: pl.concat(fit[name] for fit in fits) for name in fits[0]}
