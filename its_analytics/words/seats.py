"""Why somebody holds a seat, in words."""

from collections.abc import Mapping
from typing import Any

from its_analytics.words import phrase
from its_analytics.words.language import language


def reason(seat: Mapping[str, Any]) -> str:
    """`seat` is a row of the table `qualifiers`."""
    is_world = (seat["source"], seat["source_name"]) == ("ranking", "world")
    name = language().text(seat["source_name"]) if seat["source"] == "ranking" else seat["source_name"]
    where = phrase("seat", "world" if is_world else seat["source"], name=name)
    parts = [phrase("seat", "place" if seat["player_id"] else "open", place=seat["place"], where=where)]
    if seat["part"]:
        parts.append(phrase("seat", "part", part=language().text(seat["part"])))
    parts += [phrase("seat", key) for key in ("passed_down", "is_tied") if seat[key]]
    return " ".join(parts)
