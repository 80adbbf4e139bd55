"""Random events, written in every layout, format, encoding and language, read back as the same games."""

import datetime as dt
import itertools
import random

import naive_rules
import pytest
import sheets
from helpers import ingested, problems

PLAYERS = ["Muñoz", "Zoé", "Null", "007", "O'Neil, Jr.", 'Le "Chef"', "NA", "Total", "Björk; II"]


def random_games(rng):
    games = naive_rules.random_event(rng, "Copa Ría", "2025-03-15", PLAYERS, forfeits=False)
    army = {player: rng.choice(["Nomads", "Military Orders", "Tohaa"]) for player in PLAYERS}
    for game in games:
        game |= {f"faction_{side}": army.get(game[f"player_{side}"]) for side in (1, 2)}
        game |= {f"vp_{side}": game[f"vp_{side}"] or (None if game["op_1"] is None else 0) for side in (1, 2)}
        game["scenario"] = ["Supplies", "Frontline", "Mindwipe"][game["round"] % 3]
    return games


def facts(game, bye):
    sides = [tuple(game[f"{name}_{side}"] for name in ("player", "faction", "op", "vp")) for side in (1, 2)]
    return game["round"], game["scenario"], [sides[0][:2]] if bye else sorted(sides)


@pytest.mark.parametrize("layout", sheets.LAYOUTS)
def test_round_trip(layout):
    rng, encodings = random.Random(layout), itertools.cycle(sheets.ENCODINGS)
    for extension, language in itertools.product(sheets.FORMATS, sheets.WORDS):
        games = random_games(rng)
        content = sheets.save(sheets.lay_out(games, layout, language, rng), extension, next(encodings), rng)
        if content is None:
            continue
        data = ingested({f"cup.{extension}": content})
        assert problems(data) + problems(data, "warning") == [], (extension, language)
        assert data.events.select("event_name", "start_date").rows() == [("Copa Ría", dt.date(2025, 3, 15))]
        found = sorted(facts(game, game["is_bye"]) for game in data.games.to_dicts())
        assert found == sorted(facts(game, game["player_2"] == "BYE") for game in games), (extension, language)
        assert all(file["rows"] == file["rows_loaded"] for file in data.source_files)
