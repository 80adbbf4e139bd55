"""How well the proposed answers do on made-up messy seasons: python tools/review_study.py SEASONS [FIRST_SEED]"""

import sys
import tempfile
import warnings
from pathlib import Path

from builders import merges_and_splits, messy_season, put

from its_analytics import InputError, Workspace


def trial(seed: int, folder: Path) -> tuple[int, ...]:
    """The people; merges and splits before the review and after it; and whether the first build was refused."""
    files, truth = messy_season(seed)
    club, refused = Workspace(put(folder, files)), False
    try:
        club.build(report=False)
    except InputError:
        refused = bool(club.build(report=False, skip_invalid=True))
    before = merges_and_splits(club, truth)
    club.review(out=folder / "r.csv")
    club.review(apply=folder / "r.csv")
    club.build(report=False, skip_invalid=True)
    return len(set(truth.values())), *before, *merges_and_splits(club, truth), refused


def main(seasons: int, first: int = 0) -> None:
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder:
        trials = [trial(seed, Path(folder, str(seed))) for seed in range(first, first + seasons)]
    people, merged, split, merged_after, split_after, refused = zip(*trials, strict=True)
    print(f"{seasons} seasons, {sum(people):,} people; {sum(refused)} needed --skip-invalid before the review.")
    print(f"Before: {sum(merged)} false merges, {sum(split):,} splits.")
    print(
        f"After: {sum(merged_after)} false merges, {sum(split_after)} splits; at most {max(split_after)} in a season,"
    )
    print(f"and more than 3 in {sum(splits > 3 for splits in split_after)}.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
