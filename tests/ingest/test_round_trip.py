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


@pytest.mark.parametrize("language", sheets.WORDS)
@pytest.mark.parametrize("layout", sheets.LAYOUTS)
def test_round_trip(layout, language):
    """Each format holds an event of its own, on a day of its own, so that one ingest reads them all."""
    rng = random.Random(layout + language)
    encodings = itertools.cycle(rng.sample(sheets.ENCODINGS, len(sheets.ENCODINGS)))
    files, expected = {}, {}
    for day, extension in enumerate(sheets.FORMATS, 13):
        event = f"Copa Ría {extension}"
        games = sheets.random_games(rng, event)
        encoding = "utf-8" if extension in ("xlsx", "xls", "ods", "parquet") else next(encodings)
        if content := sheets.save(sheets.lay_out(games, layout, language, rng, day), extension, encoding, rng):
            files[f"cup.{extension}"] = content
            expected[event, dt.date(2025, 3, day)] = sorted(facts(game, game["player_2"] == "BYE") for game in games)

    data = ingested(files)
    warned = {problem.code for problem in problems(data, "warning")}
    warned.discard("winner_at_level")  # a layout of winners and losers has no ties
    assert (problems(data), warned) == ([], set())
    found = {
        (event, date): sorted(facts(game, game["is_bye"]) for game in data.games.filter(date=date).to_dicts())
        for event, date in data.events.select("event_name", "start_date").rows()
    }
    assert found == expected
    assert all(file["rows"] == file["rows_loaded"] for file in data.source_files)
