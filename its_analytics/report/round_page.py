"""A round as one page, to print or project."""

from its_analytics.report.names import scenario as scenario_name
from its_analytics.report.templating import templates
from its_analytics.text import fold
from its_analytics.warehouse.rows import Row
from its_analytics.words.language import speaking


def _seat(game: Row, side: int) -> Row:
    name = game[f"player_{side}"] or game[f"pin_{side}"]
    return {"name": name, "faction": game[f"faction_{side}"], "table": game["table"]}


def round_page(games: list[Row], rounds: int | None, simulated: bool, language: str) -> str:
    """`games` are the rows of a pairing sheet. A bye has no table."""
    tables, byes, seats = [], [], []
    for game in sorted(games, key=lambda game: (game["table"] is None, game["table"])):
        first, second = _seat(game, 1), _seat(game, 2)
        if game["table"]:
            tables.append([first, second])
            seats += [first | {"opponent": second["name"]}, second | {"opponent": first["name"]}]
        else:
            byes.append(first)
    by_name = sorted(seats + byes, key=lambda seat: fold(seat["name"]))
    with speaking(language):
        scenario = games[0]["scenario"] and scenario_name(games[0]["scenario"])
        page = templates().get_template("round.html")
        return page.render(
            games[0], scenario=scenario, rounds=rounds, simulated=simulated, tables=tables, byes=byes, names=by_name
        )
