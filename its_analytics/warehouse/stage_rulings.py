"""The rulings and what they matched, as frames for the SQL."""

import polars as pl

from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.rulings import Match, Ruling
from its_analytics.ingest.schema import Schema
from its_analytics.ingest.sources import row_of
from its_analytics.warehouse.rows import Row

_TEXTS = ("ruling", "event", "player", "other", "value", "reason")
_SCHEMA: Schema = {
    **dict.fromkeys((*_TEXTS, "season", "event_id", "player_id", "other_id", "source_file"), pl.String),
    **dict.fromkeys(("round", "games", "source_row"), pl.Int32),
    **{"date": pl.Date, "matched": pl.Boolean, "players": pl.List(pl.String)},
}


def _row(ruling: Ruling, data: Ingested) -> Row:
    match = data.matched.get(ruling.at, Match())
    row: Row = (
        ruling._asdict() | match._asdict() | {"matched": ruling.at in data.matched, "source_row": row_of(ruling.at)}
    )
    row["source_file"] = data.scrub(data.findings.sources.of(ruling.at).file.name)
    row |= {name: row[name] and data.scrub(row[name]) for name in _TEXTS[1:]}
    row |= {name: data.hidden.get(row[name], row[name]) for name in ("player_id", "other_id")}
    row["players"] = [data.hidden.get(player, player) for player in match.players]
    names_hidden = (row["player"], row["other"]) != (ruling.player, ruling.other)
    if ruling.ruling in ("same", "different", "keep") and (names_hidden or match.player_id in data.hidden):
        row |= dict.fromkeys(("player", "other", "player_id", "other_id", "reason"))  # a lookalike would tell who it is
    return row


def stage_rulings(data: Ingested) -> pl.DataFrame:
    return pl.DataFrame([_row(ruling, data) for ruling in data.context.rulings], schema=_SCHEMA)
