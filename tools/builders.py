"""The tests' builders, for the scripts in this folder."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests" / "support"))

import sheets
from blowups import BLOWUPS
from helpers import CUP, ROOT, all_tables, built, encoded, ingested, put, snapshot
from messy_season import merges_and_splits, messy_season

__all__ = [
    "BLOWUPS",
    "CUP",
    "ROOT",
    "all_tables",
    "built",
    "encoded",
    "ingested",
    "merges_and_splits",
    "messy_season",
    "put",
    "sheets",
    "snapshot",
]
