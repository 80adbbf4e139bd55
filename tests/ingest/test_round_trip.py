"""Random events, written in every layout, format, encoding and language, read back as the same games."""

import datetime as dt
import itertools
import random

import pytest
import sheets
from helpers import ingested, problems


def facts(game, bye):
    sides = [tuple(game[f"{name}_{side}"] for name in ("player", "faction", "op", "vp")) for side in (1, 2)]
    return game["round"], game["scenario"], [sides[0][:2]] if bye else sorted(sides)


@pytest.mark.parametrize("layout", sheets.LAYOUTS)
def test_round_trip(layout):
    rng, encodings = random.Random(layout), itertools.cycle(sheets.ENCODINGS)
    for extension, language in sorted(itertools.product(sheets.FORMATS, sheets.WORDS), key=lambda _: rng.random()):
        games = sheets.random_games(rng)
        content = sheets.save(sheets.lay_out(games, layout, language, rng), extension, next(encodings), rng)
        if content is None:
            continue
        data = ingested({f"cup.{extension}": content})
        warned = {problem.code for problem in problems(data, "warning")}
        warned.discard("winner_at_level")  # a layout of winners and losers has no ties
        assert (problems(data), warned) == ([], set()), (extension, language)
        assert data.events.select("event_name", "start_date").rows() == [("Copa Ría", dt.date(2025, 3, 15))]
        found = sorted(facts(game, game["is_bye"]) for game in data.games.to_dicts())
        assert found == sorted(facts(game, game["player_2"] == "BYE") for game in games), (extension, language)
        assert all(file["rows"] == file["rows_loaded"] for file in data.source_files)
