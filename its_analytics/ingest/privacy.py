"""Keeping anonymous players' names and PINs out of everything that is published."""

import re
from collections.abc import Callable

import polars as pl

from its_analytics import words
from its_analytics.errors import Problem
from its_analytics.names.players import NAME_ID, Players
from its_analytics.text import fold

Scrub = Callable[[str], str]


def anonymous_numbers(listed: pl.DataFrame) -> dict[str, int]:
    """Numbers anonymous players in the order of players.csv. A hash would not do: every PIN can be tried."""
    return {player: n for n, player in enumerate(listed.filter("anonymous")["id"], 1)}


def scrubber(numbers: dict[str, int], directory: Players) -> Scrub:
    """A function that replaces, as whole words, every name and PIN that those players were ever written under."""
    secrets = {fold(player.removeprefix(NAME_ID)): n for player, n in numbers.items()}
    aliases = [(alias, None) for alias in directory.aliases]
    for name, pin in (*directory.written, *aliases) if numbers else ():
        if n := numbers.get(directory.identify(name, pin) or ""):
            secrets |= {fold(text): n for text in (name, pin) if text}
    if not secrets:
        return str
    pattern = re.compile(
        rf"(?<![^\W_])(?:{'|'.join(map(re.escape, sorted(secrets, key=len, reverse=True)))})(?![^\W_])"
    )

    def scrub(text: str) -> str:
        text = " ".join(text.split())
        pieces = [fold(letter) if letter != " " else letter for letter in text]
        origin = [i for i, piece in enumerate(pieces) for _ in piece] + [len(text)]
        for match in reversed(list(pattern.finditer("".join(pieces)))):
            text = f"{text[: origin[match.start()]]}Anonymous {secrets[match[0]]}{text[origin[match.end()] :]}"
        return text

    return scrub


def scrub_problem(problem: Problem, scrub: Scrub) -> Problem:
    if scrub is str:
        return problem
    message = scrub(problem.message)
    if problem.code in ("similar_name", "similar_pin", "name_joined") and message != problem.message:
        # The other name in these would give the player away.
        vague = words.problem("like_anonymous")
        return problem._replace(
            message=vague.message,
            fix=vague.fix,
            value=None,
            file=scrub(problem.file or ""),
            sheet=problem.sheet and scrub(problem.sheet),
        )
    file, sheet, value = (text and scrub(text) for text in (problem.file, problem.sheet, problem.value))
    return problem._replace(message=message, fix=scrub(problem.fix), file=file, sheet=sheet, value=value)


def public_ids(numbers: dict[str, int]) -> dict[str, str]:
    return {player: f"anonymous-{n}" for player, n in numbers.items()}


def hide_ids(numbers: dict[str, int], *columns: str) -> pl.Expr:
    return pl.col(columns).replace(public_ids(numbers))


def hide_players(players: pl.DataFrame, numbers: dict[str, int]) -> pl.DataFrame:
    names = {player: f"Anonymous {n}" for player, n in numbers.items()}
    return players.with_columns(
        hide_ids(numbers, "id"),
        name=pl.col("id").replace_strict(names, default=pl.col("name"), return_dtype=pl.String),
        pin=pl.when(~pl.col("id").is_in(list(numbers))).then("pin"),
    ).sort("id")
