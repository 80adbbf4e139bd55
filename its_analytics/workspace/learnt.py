"""What the forecast model has learnt, kept beside the warehouse. The file holds no name, and may be deleted."""

import zipfile
from contextlib import suppress

import numpy as np
import polars as pl

from its_analytics.arrays import Floats
from its_analytics.forecast.model import Learnt, forecast, foresee, learn
from its_analytics.queries.digests import games_digest
from its_analytics.queries.forecasts import Known, as_pairings, history
from its_analytics.warehouse.reader import Reader
from its_analytics.writing import atomic_write


def _learnt(reader: Reader, known: Known) -> Learnt:
    path, digest = reader.folders.warehouse.with_name(".forecast.npz"), games_digest(reader)
    with suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile), path.open("rb") as file:
        kept = np.load(file)
        if kept["digest"] == digest:
            return Learnt._make(kept[name] for name in Learnt._fields)
    learnt = learn(history(reader, known))
    with suppress(OSError), atomic_write(path) as file:  # a workspace may be read-only
        np.savez(file, digest=digest, **learnt._asdict())
    return learnt


def expected_scores(reader: Reader, pairings: pl.DataFrame, known: Known) -> Floats:
    """Returns each first player's expected score, from the games of the days before the pairing."""
    if known.last_day and (pairings["date"] > known.last_day).all():
        return foresee(_learnt(reader, known), as_pairings(pairings, known))
    return forecast(history(reader, known), as_pairings(pairings, known))
