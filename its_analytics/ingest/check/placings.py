"""Some events are known only by their final table."""

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import who
from its_analytics.rules.load import Rules

_TOTALS = {"tp": "tp_1", "op": "op_1", "vp": "vp_1"}  # A final table does not give the opponents' OP.


def _place_by_totals(rules: Rules) -> pl.Expr:
    """Gives each row its place within its event, by its season's order of tie-breaks."""
    places = []
    for season in rules.seasons.values():
        totals = [_TOTALS[name] for name in season.standings.order if name in _TOTALS] or ["tp_1"]
        place = pl.struct(pl.col(totals).fill_null(0)).rank("min", descending=True).over("event_n")
        places.append(pl.when(pl.col("season") == season.id).then(place))
    return pl.coalesce(places).cast(pl.Int32)


def _first_row_of_each_player(rows: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    player = ["event_n", "id_1"]
    differences = [pl.col(name).ne_missing(pl.first(name).over(player)) for name in ("place", *_TOTALS.values())]
    rows = rows.with_columns(there=pl.first("at").over(player), differs=pl.any_horizontal(differences))
    is_first = pl.col("at") == pl.col("there")
    findings.each("two_placings", rows.filter(~is_first, "differs"), who=who(1))
    findings.each("duplicate_placing", rows.filter(~is_first, ~pl.col("differs")), who=who(1))
    return rows.filter(is_first).drop("there", "differs")


def _fill_places(rows: pl.DataFrame, rules: Rules, findings: Findings) -> pl.DataFrame:
    """The totals decide the places only in a table that gives none."""
    has_place = pl.col("place").is_not_null()
    needs_place = has_place.any().over("event_n") | pl.col("tp_1").is_null()
    findings.each("no_place", rows.filter(needs_place & ~has_place & findings.has_no_error()), who=who(1))
    return rows.with_columns(pl.col("place").fill_null(_place_by_totals(rules)))


def settle_placings(rows: pl.DataFrame, events: pl.DataFrame, rules: Rules, findings: Findings) -> pl.DataFrame:
    """Leaves one row for each player of an event, and gives each a place."""
    if rows.is_empty():
        return rows
    rows = _fill_places(_first_row_of_each_player(rows, findings), rules, findings)
    tables = rows.group_by("event_n").agg(pl.min("at"), listed=pl.len(), last=pl.max("place"))
    tables = tables.join(events.drop("at"), on="event_n")
    findings.each("no_rounds", tables.filter(pl.col("stated_rounds").is_null()))
    findings.each("partial_table", tables.filter(pl.col("last") > pl.col("listed")))
    return rows
