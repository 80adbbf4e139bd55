"""Final tables that are the whole record of their events."""

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import who
from its_analytics.rules.load import Rules

_TOTALS = {"tp": "tp_1", "op": "op_1", "vp": "vp_1"}  # a final table does not give the opponents' OP


def _place_by_totals(rules: Rules) -> pl.Expr:
    """Each row's place within its event, by its season's order of tie-breaks."""
    places = []
    for season in rules.seasons.values():
        totals = [_TOTALS[name] for name in season.standings.order if name in _TOTALS] or ["tp_1"]
        place = pl.struct(pl.col(totals).fill_null(0)).rank("min", descending=True).over("event_n")
        places.append(pl.when(pl.col("season") == season.id).then(place))
    return pl.coalesce(places).cast(pl.Int32)


def settle_placings(rows: pl.DataFrame, events: pl.DataFrame, rules: Rules, findings: Findings) -> pl.DataFrame:
    """One row per player, each with a place."""
    if rows.is_empty():
        return rows
    entry = ["event_n", "id_1"]
    differs = [pl.col(name).ne_missing(pl.first(name).over(entry)) for name in ("place", *_TOTALS.values())]
    rows = rows.with_columns(who=who(1), there=pl.first("at").over(entry), differs=pl.any_horizontal(differs))
    again = rows.filter(pl.col("at") != pl.col("there"))
    findings.each("two_placings", again.filter("differs"))
    findings.each("duplicate_placing", again.filter(~pl.col("differs")))
    rows = rows.filter(pl.col("at") == pl.col("there"))

    placed = pl.col("place").is_not_null()
    cannot_be_told = placed.any().over("event_n") | pl.col("tp_1").is_null()
    findings.each("no_place", rows.filter(~placed & cannot_be_told & findings.has_no_error()))
    rows = rows.with_columns(pl.col("place").fill_null(_place_by_totals(rules)))

    tables = rows.group_by("event_n").agg(pl.min("at"), listed=pl.len(), last=pl.max("place"))
    tables = tables.join(events.drop("at"), on="event_n")
    findings.each("no_rounds", tables.filter(pl.col("stated_rounds").is_null()))
    findings.each("partial_table", tables.filter(pl.col("last") > pl.col("listed")))
    return rows.drop("who", "there", "differs")
