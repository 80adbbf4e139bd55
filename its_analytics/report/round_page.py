"""A round as one page, to print or project."""

from its_analytics.report.names import scenario as scenario_name
from its_analytics.report.templating import templates
from its_analytics.text import fold
from its_analytics.warehouse.rows import Row
from its_analytics.words.language import speaking


def round_page(games: list[Row], rounds: int | None, simulated: bool, language: str) -> str:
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
    by_name = sorted(names, key=lambda seat: fold(seat["name"]))
    with speaking(language):
        scenario = games[0]["scenario"] and scenario_name(games[0]["scenario"])
        page = templates().get_template("round.html")
        return page.render(
            games[0], scenario=scenario, rounds=rounds, simulated=simulated, tables=tables, byes=byes, names=by_name
        )
