"""How well the proposed answers do on made-up messy seasons: python tools/review_study.py SEASONS [FIRST_SEED]"""

import sys
import tempfile
import warnings
from pathlib import Path
from typing import NamedTuple

from builders import ingested, merges_and_splits, messy_season, put

from its_analytics import Workspace


class Trial(NamedTuple):
    people: int
    had_errors: bool
    merges_before: int
    splits_before: int
    merges_after: int
    splits_after: int


def trial(seed: int, folder: Path) -> Trial:
    """Reads a season before and after a review that accepts every proposed answer."""
    files, truth = messy_season(seed)
    before = ingested(files)
    club = Workspace(put(folder, files))
    club.review(out=folder / "r.csv")
    club.review(apply=folder / "r.csv")
    after = ingested({path.name: path.read_bytes() for path in (folder / "data" / "raw").iterdir()})
    people = len(set(truth.values()))
    return Trial(people, bool(before.skipped), *merges_and_splits(before, truth), *merges_and_splits(after, truth))


def main(seasons: int, first: int = 0) -> None:
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder:
        trials = [trial(seed, Path(folder, str(seed))) for seed in range(first, first + seasons)]
    total = Trial(*map(sum, zip(*trials, strict=True)))
    splits = [each.splits_after for each in trials]
    print(f"{seasons} seasons, {total.people:,} people; {total.had_errors} needed --skip-invalid before the review.")
    print(f"Before: {total.merges_before} false merges, {total.splits_before:,} splits.")
    print(f"After: {total.merges_after} false merges, {total.splits_after} splits; at most {max(splits)} in a season,")
    print(f"and more than 3 in {sum(number > 3 for number in splits)}.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
