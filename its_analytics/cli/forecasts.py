"""Commands that forecast."""

import datetime as dt
from pathlib import Path

import click

from its_analytics import commands
from its_analytics.cli.output import View, number, percent, show
from its_analytics.cli.running import DAY, PATH, ask, format_option

_SCORES: View = {
    "Forecaster": "forecaster",
    "Games": number("games", ","),
    "Log loss": number("log_loss", ".4f"),
    "Brier": number("brier", ".4f"),
    "Calibration error": number("calibration_error", ".1%"),
}
_CALIBRATION: View = {
    "Forecaster": "forecaster",
    "Forecast": lambda row: f"{100 * row['low']:.0f} to {row['high']:.0%}",
    "Games": number("games", ","),
    "Expected": number("expected", ".1%"),
    "Actual": number("actual", ".1%"),
}


@click.command()
@click.argument("players", nargs=-1, metavar="[PLAYER_1 PLAYER_2]")
@click.option("--file", type=PATH, help="Forecast the pairings in this file, and print them with a column expected_1.")
@click.option("--faction-1", help="Give the first player's faction.")
@click.option("--faction-2", help="Give the second player's faction.")
@click.option("--first-turn", type=click.Choice(["1", "2"]), help="Say which player has the first turn.")
@click.option("--scenario", help="Give the game's scenario.")
@click.option("--date", help="Use only the games before this day. By default, all games are used.")
@format_option(None)
def predict(players: tuple[str, ...], file: Path | None, format: str | None, **details: str | None) -> None:
    """Forecast a game between two players.

    The forecast is the first player's expected score, where a win is 1 and a tie is ½. It uses the earlier games of all
    seasons. A player whom we do not know counts as a newcomer.

    \b
    Example:
      its predict "Amber Fox" "Iron Owl" --faction-1 Nomads
      its predict --file round-2.csv
    """
    rows, _ = ask(commands.forecasts.predict, players, file, details)
    view: View = {
        "Player": "player_1",
        "Opponent": "player_2",
        **{name.replace("_", " ").capitalize(): name for name, value in details.items() if value},
        "Expected score": percent("expected_1"),
    }
    if file:
        show(rows, format or "csv", "Forecast")
    else:
        show(rows, format or "table", "Forecast", view)


@click.command()
@click.option("--since", "--from", type=DAY, help="Test from this day on. The default is the last 2/3 of the games.")
@click.option("--calibration", is_flag=True, help="In CSV or JSON, print the calibration instead of the scores.")
@format_option()
def backtest(since: dt.datetime | None, calibration: bool, format: str) -> None:
    """Test how well past games would have been forecast.

    We compare our model with the Elo rating and with the toss of a coin. Each forecast uses only earlier games.

    \b
    Example:
      its backtest --since 2026-01-01
    """
    rows, facts = ask(commands.forecasts.backtest, since, calibration)
    if format != "table":
        show(rows, format)
        return
    footer = (
        "Lower figures are better. Compare the log loss, because even a coin is well calibrated. A tie is half a win."
    )
    show(facts.scores, format, f"Forecasts from {facts.since} on", _SCORES, footer=footer)
    click.echo()
    show(facts.calibration, format, "Calibration", _CALIBRATION)
