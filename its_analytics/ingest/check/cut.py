"""Giving the rounds of a cut their numbers: they follow the event's other rounds."""

from collections import Counter, defaultdict

import polars as pl

from its_analytics.ingest.check.duplicates import PAIR
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import look_up
from its_analytics.names.cuts import CUT, FINAL, THIRD_PLACE

Meeting = tuple[str, str | None]


def _stages(cut: int, meetings: list[Meeting]) -> list[int] | None:
    """The stage of each game. "Top 8" may stand for all its rounds. None if there are too many games for a cut."""
    played, stages = Counter[str | None](), []
    for one, two in meetings:
        earlier = max(played[one], played[two] if two else 0)
        played.update(filter(None, (one, two)))
        stages.append(cut >> earlier)
    if stages.count(FINAL) == 2 < cut:
        return None  # nothing tells the final from the game for third place
    too_many = any(games > max(1, -(-stage // 2) - (stage == THIRD_PLACE)) for stage, games in Counter(stages).items())
    return None if too_many or min(stages) < FINAL else stages


def number_cut(rows: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    """A number that an alias gives to such a round stays."""
    if rows["cut"].null_count() == rows.height:
        return rows
    rows = rows.with_columns(**PAIR)
    last = dict(rows.group_by("event_n").agg(pl.col("round").filter(pl.col("round") < CUT).max()).iter_rows())
    named = rows.drop_nulls("cut").group_by("event_n", "cut", *PAIR, maintain_order=True).agg(pl.first("at"))
    stages: dict[int, list[tuple[int, Meeting, int | None]]] = defaultdict(list)
    for (event, cut), games in named.rows_by_key(["event_n", "cut"]).items():
        meetings = [(one, two) for one, two, _ in games]
        if not (found := _stages(cut, meetings)):
            findings.add("not_a_cut", games[0][-1], games=len(games))
        stages[event] += [(cut, meeting, found[n] if found else None) for n, meeting in enumerate(meetings)]
    table = []
    for event, games in stages.items():
        order = sorted({FINAL if stage == THIRD_PLACE else stage for *_, stage in games if stage}, reverse=True)
        for cut, meeting, stage in games:
            follows = stage and last[event] and last[event] + 1 + order.index(FINAL if stage == THIRD_PLACE else stage)
            table.append((event, cut, *meeting, stage, follows))
    schema = {name: rows.schema[name] for name in ("event_n", "cut", *PAIR)} | {
        "stage": pl.Int32(),
        "follows": pl.Int32(),
    }
    rows = look_up(rows, pl.DataFrame(table, schema=schema, orient="row"), "event_n", "cut", *PAIR)
    number = pl.when(pl.col("round") > CUT).then("follows").otherwise("round")
    return rows.with_columns(round=number, cut="stage").drop("stage", "follows", *PAIR)
