"""The command about one player."""

from typing import NamedTuple

from its_analytics.commands.call import Answer, Call
from its_analytics.errors import InputError
from its_analytics.queries.lookups import Lookup, one_of
from its_analytics.queries.players import PARTS, story_part
from its_analytics.queries.sql_files import query
from its_analytics.warehouse.rows import Rows


class Story(NamedTuple):
    name: str  # with the PIN
    season: str
    parts: dict[str, Rows]


def player(call: Call, name: str, season: str | None, show: str | None) -> Answer[Story]:
    """Returns the rows of the part `show`. Without `show`, it returns the ledger, and `Story` holds every part.

    The season is by default the last in which they played.
    """
    reader = call.reader
    player_id = Lookup(reader).player(name)
    [(name, pin)] = reader.rows("SELECT player_name, pin FROM players WHERE player_id = ?", [player_id]).rows
    played = reader.column(query("player/seasons_played"), {"player": player_id})
    chosen = reader.season(season) if season else played[0]
    if chosen not in played:
        raise InputError(f"{name} has no results in season {chosen}, only in {', '.join(played)}.")

    shown = one_of("part", show or "ledger", PARTS)
    wanted = [shown] if show else list(PARTS)
    if wanted == ["ledger"]:
        wanted.append("rulings")  # they explain the ledger
    parts = {part: story_part(reader, player_id, chosen, part) for part in wanted}
    story = Story(f"{name} ({pin})" if pin and pin != name else name, chosen, parts)
    return Answer(parts[shown], story, reader.waiting(chosen))
