"""A round as one page, to print or project."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from its_analytics.text import fold
from its_analytics.warehouse.rows import Row


def round_page(games: list[Row], rounds: int | None, simulated: bool) -> str:
    """`games` are the rows of a pairing sheet. A bye has no table."""
    seats = [
        [
            {
                "name": game[f"player_{side}"] or game[f"pin_{side}"],
                "faction": game[f"faction_{side}"],
                "table": game["table"],
            }
            for side in (1, 2)
        ]
        for game in sorted(games, key=lambda game: (game["table"] is None, game["table"]))
    ]
    tables, byes = [pair for pair in seats if pair[0]["table"]], [one for one, _ in seats if not one["table"]]
    names = [own | {"opponent": other["name"]} for pair in tables for own, other in (pair, pair[::-1])] + byes
    templates = Environment(
        loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    return templates.get_template("round.html").render(
        games[0],
        rounds=rounds,
        simulated=simulated,
        tables=tables,
        byes=byes,
        names=sorted(names, key=lambda seat: fold(seat["name"])),
    )
