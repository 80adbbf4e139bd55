"""Which events a name stands for."""

from collections.abc import Iterable
from typing import Any

from its_analytics.text import fold


def event_key(name: str) -> str:
    """The key that all spellings of an event's name share. Events on the same day are sorted by it."""
    return fold(name)


def find_events(text: str, events: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """The rows whose `event_name` or `event_id` is `text`. Names repeat, so there may be several."""
    key = event_key(text)
    return [event for event in events if key in (event["event_id"], event_key(event["event_name"]))]
