"""Matching bans, declined seats, ringers and penalties. They change no game, and the warehouse applies them."""

import polars as pl

from its_analytics.ingest.identify.matcher import RulingMatcher


def match_sanctions(games: pl.DataFrame, players: pl.DataFrame, matcher: RulingMatcher) -> None:
    """A ringer or a penalty needs games, since we cannot work out new places from a final table alone."""
    for ruling in (*matcher.of("ban"), *matcher.of("decline")):
        seasons = [season.id for season in matcher.rules.holding(ruling.date)] if ruling.date else [None]
        if len(seasons) == 1 and (player := matcher.player(ruling, ruling.player, set(players["id"]))):
            event = matcher.event(ruling._replace(date=None)) if ruling.event else None
            matcher.matched[ruling.at] = matcher.match(event, player)._replace(season=seasons[0])
    for ruling in (*matcher.of("ringer"), *matcher.of("penalty")):
        if (event := matcher.event(ruling)) is not None:
            own = games.filter(event_n=event)
            if player := matcher.player(ruling, ruling.player, {*own["id_1"], *own["id_2"]}):
                matcher.matched[ruling.at] = matcher.match(event, player)
