"""Matching bans, ringers and penalties. They change no game, and the warehouse applies them."""

import polars as pl

from its_analytics.ingest.resolve.docket import Docket


def match_sanctions(games: pl.DataFrame, players: pl.DataFrame, docket: Docket) -> None:
    """A final table alone has no games by which to place its players anew, so it takes no ringer or penalty."""
    for ruling in docket.of("ban"):
        seasons = [season.id for season in docket.rules.holding(ruling.date)] if ruling.date else [None]
        if len(seasons) == 1 and (player := docket.player(ruling, ruling.player, set(players["id"]))):
            event = docket.event(ruling._replace(date=None)) if ruling.event else None
            docket.matched[ruling.at] = docket.match(event, player)._replace(season=seasons[0])
    for ruling in (*docket.of("ringer"), *docket.of("penalty")):
        if (event := docket.event(ruling)) is not None:
            own = games.filter(event_n=event)
            if player := docket.player(ruling, ruling.player, {*own["id_1"], *own["id_2"]}):
                docket.matched[ruling.at] = docket.match(event, player)
