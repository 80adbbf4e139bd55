"""What happened in a period: to the world list, and in events."""

import datetime as dt
from typing import NamedTuple

from its_analytics.errors import InputError, WrongCall
from its_analytics.queries.rankings import ListChoice, ranking
from its_analytics.queries.sql_files import query
from its_analytics.warehouse.reader import Reader
from its_analytics.warehouse.rows import Row

_USUAL_DAYS = 30


class Period(NamedTuple):
    season: str
    since: dt.date
    until: dt.date
    players: list[Row]  # the list at its end, with `moved` (null if unranked before), `gained` and `is_newcomer`
    events: list[Row]


def period(reader: Reader, since: dt.date | None, until: dt.date | None) -> Period:
    """A player's `gained` is within the season of the period's last day."""
    [latest] = reader.column("SELECT max(date) FROM rating_changes")
    if latest is None:
        raise InputError("No result is rated yet, so there is no news.", reader.waiting())
    until = until or max(latest, since or latest)
    since = since or until - dt.timedelta(days=_USUAL_DAYS - 1)
    if since > until:
        raise WrongCall(f"--since {since} and --until {until} are in the wrong order.")
    now, facts = ranking(reader, ListChoice(as_of=until))
    earlier, _ = ranking(reader, ListChoice(facts.season, as_of=since - dt.timedelta(days=1)))
    rank_before = {row["player_id"]: row["world_rank"] for row in earlier.dicts()}
    gains = "SELECT player_id, sum(change) FROM rating_changes WHERE season = ? AND date BETWEEN ? AND ? GROUP BY 1"
    gained = dict(reader.rows(gains, [facts.season, since, until]).rows)
    known = "SELECT player_id FROM rating_changes WHERE date < ? UNION SELECT player_id FROM starting_ratings"
    veterans, players = set(reader.column(known, [since])), now.dicts()
    for row in players:
        player = row["player_id"]
        row["moved"] = rank_before[player] - row["world_rank"] if player in rank_before else None
        row |= {"gained": gained.get(player, 0.0), "is_newcomer": player not in veterans}
    events = reader.rows(query("news_events"), {"since": since, "until": until}).dicts()
    return Period(facts.season, since, until, players, events)
