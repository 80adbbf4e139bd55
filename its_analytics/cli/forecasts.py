"""Commands that forecast."""

import datetime as dt
from pathlib import Path

import click

from its_analytics.cli.messages import tell
from its_analytics.cli.output import View, number, percent, show
from its_analytics.cli.running import DAY, PATH, format_option, open_reader, progress
from its_analytics.folders import Folders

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
@click.option(
    "--file",
    type=PATH,
    help="Pairings in the canonical layout. They are printed as CSV, in their order, with expected_1.",
)
@click.option("--faction-1", help="The first player's faction.")
@click.option("--faction-2", help="The second player's faction.")
@click.option("--first-turn", type=click.Choice(["1", "2"]), help="Who goes first.")
@click.option("--scenario", help="The scenario played.")
@click.option("--date", help="Use only games before this day. Default: all.")
@format_option(None)
@click.pass_obj
def predict(
    folders: Folders, /, players: tuple[str, ...], file: Path | None, format: str | None, **details: str | None
) -> None:
    """Give the first player's expected score: 1 for a win, ½ for a tie.

    It uses all games of earlier days, across seasons. An unknown player is a newcomer.

    \b
    Example:
      its predict "Amber Fox" "Iron Owl" --faction-1 Nomads
      its predict --file round-2.csv
    """
    from its_analytics.workspace import predict as job

    reader = open_reader(folders)
    with progress() as step:
        step("Learning from earlier games")
        rows, problems = job.predict(reader, players, file, details)
    tell(problems)
    view: View = {
        "Player": "player_1",
        "Opponent": "player_2",
        **{name.replace("_", " ").capitalize(): name for name, value in details.items() if value},
        "Expected score": percent("expected_1"),
    }
    show(rows, format or ("csv" if file else "table"), "Forecast", None if file else view)


@click.command()
@click.option("--since", "--from", type=DAY, help="Score the games from this day on. Default: the last two thirds.")
@click.option("--calibration", is_flag=True, help="As CSV or JSON, print the calibration instead of the scores.")
@format_option()
@click.pass_obj
def backtest(folders: Folders, since: dt.datetime | None, calibration: bool, format: str) -> None:
    """Score the model, the season's Elo and a coin on games that they have not seen.

    \b
    Example:
      its backtest --since 2026-01-01
    """
    from its_analytics.queries import forecasts

    reader = open_reader(folders)
    with progress() as step:
        step("Walking forward")
        rows, about = forecasts.backtest(reader, since, calibration)
    if format != "table":
        show(rows, format)
        return
    footer = "Lower is better; go by log loss, as even a coin is well calibrated. A tie is half a win."
    show(about["scores"], format, f"Forecasts from {about['since']} on", _SCORES, footer=footer)
    click.echo()
    show(about["calibration"], format, "Calibration", _CALIBRATION)
