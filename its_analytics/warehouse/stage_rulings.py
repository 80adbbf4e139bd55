"""The rulings and what they matched, as frames for the SQL."""

import polars as pl

from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.parse.values import small
from its_analytics.ingest.rulings import GAME, Match, Ruling
from its_analytics.ingest.schema import Schema
from its_analytics.ingest.sources import row_of
from its_analytics.names.cuts import CUT
from its_analytics.warehouse.rows import Row
from its_analytics.words import said

_TEXTS = ("ruling", "event", "player", "other", "value", "reason")
_SCHEMA: Schema = {
    **dict.fromkeys(
        (*_TEXTS, "season", "event_id", "player_id", "other_id", "source_file", "summary", "recipe"), pl.String
    ),
    **{"who": pl.String, "against": pl.String, "game_round": pl.Int32, "game_date": pl.Date},
    **dict.fromkeys(("round", "games", "source_row", "points"), pl.Int32),
    **{"date": pl.Date, "matched": pl.Boolean, "players": pl.List(pl.String)},
}


def _summary(row: Row, names: dict[str, str]) -> tuple[str | None, str | None]:
    """A sentence on what the ruling changes, and the recipe for translating it. Both are None if nothing changes."""
    if row["ruling"] == "same" and row["player"] and row["player_id"] and row["value"] != GAME:
        return said("ruling", "same", row)
    if row["ruling"] not in ("annul", "ban", "ringer", "penalty") or not row["matched"]:
        return None, None
    code = row["ruling"]
    if code == "annul" and row["player"]:
        code = "annul_game"
    elif code == "ban" and row["season"]:
        code = "ban_season"
    return said("ruling", code, row | {"event": names.get(row["event_id"], row["event"])})


def _row(ruling: Ruling, data: Ingested, names: dict[str, str]) -> Row:
    match = data.matched.get(ruling.at, Match())
    row: Row = (
        ruling._asdict() | match._asdict() | {"matched": ruling.at in data.matched, "source_row": row_of(ruling.at)}
    )
    row["source_file"] = data.scrub(data.sources.of(ruling.at).file.name)
    row |= {name: row[name] and data.scrub(row[name]) for name in _TEXTS[1:]}
    row["reason"] = ruling.reason and data.scrub.with_parts(ruling.reason)
    row |= {name: data.hidden.get(row[name], row[name]) for name in ("player_id", "other_id")}
    row["players"] = [data.hidden.get(player, player) for player in match.players]
    names_hidden = (row["player"], row["other"]) != (ruling.player, ruling.other)
    if ruling.ruling in ("same", "different", "keep") and (names_hidden or match.player_id in data.hidden):
        row |= dict.fromkeys(("player", "other", "player_id", "other_id", "reason"))  # a lookalike would tell who it is
    row["points"] = small(ruling.value or "") if ruling.ruling == "penalty" else 0
    row["round"] = None if (ruling.round or 0) > CUT else ruling.round
    row |= {"who": names.get(row["player_id"], row["player"]), "against": names.get(row["other_id"])}
    row["summary"], row["recipe"] = _summary(row, names)
    return row


def stage_rulings(data: Ingested) -> pl.DataFrame:
    named = (data.players.select("id", "name"), data.events.select("event_id", "event_name"))
    names = {key: name for frame in named for key, name in frame.iter_rows()} if data.context.rulings else {}
    rows = [_row(ruling, data, names) for ruling in data.context.rulings]
    return pl.DataFrame(rows, schema=_SCHEMA).with_row_index("n")
