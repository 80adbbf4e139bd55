"""Army lists: from codes and lists.csv to shares, edges and the site."""

import json
import random
from collections import Counter, defaultdict

import polars as pl
import pytest
import sheets
import units_study
from helpers import all_tables, as_csv, built, ingested, its, rows, shared

from its_analytics.folders import Folders
from its_analytics.names.army_codes import decode
from its_analytics.queries.selection import Selection
from its_analytics.report import pages
from its_analytics.report.shown import ShownSeason
from its_analytics.report.site import write_site
from its_analytics.warehouse.reader import Reader


def code(*units, name="Secret name"):
    return sheets.army_code(501, "nomads", 300, name, [(unit, 1, 1) for unit in units])


def one_game(**cells):
    return as_csv([{"date": "2025-03-15", "player_1": "Ash", "op_1": 7, "player_2": "Elm", "op_2": 3} | cells])


def test_real_codes_decode_to_their_members():
    codes = rows(shared("army_codes") / "codes.csv")
    for row in codes:
        groups = [" ".join("-".join(map(str, member)) for member in group) for group in decode(row["code"]).groups]
        assert " | ".join(filter(None, groups)) == row["members"].strip(" |")
    assert len(codes) == 19


def test_a_unit_file_gives_names_and_costs(tmp_path):
    folder = shared("army_codes")
    [text] = [row["code"] for row in rows(folder / "codes.csv") if row["army_id"] == "1102"]
    club = built(tmp_path, {"a.csv": one_game(list_1=text), "armies/1102.json": (folder / "1102.json").read_bytes()})
    units = club.table("list_units")
    assert (units["points"].sum(), units["count"].sum(), club.table("lists")["points"].item()) == (300, 12, 300)
    assert not units["unit"].str.contains(r"^\d+$").any()


def test_a_damaged_code_costs_only_its_list_and_is_not_repeated():
    data = ingested({"a.csv": one_game(list_1=f"{code(5)} {code(6, 7)[:-8]}")})
    [warning] = [problem for problem in data.problems if problem.severity == "warning"]
    assert code(5)[:16] not in str(warning)
    assert (data.units["unit"].to_list(), data.games["faction_1"].item()) == (["5"], "Nomads")


@pytest.mark.parametrize("seed", range(3))
def test_damaged_codes_never_raise(seed):
    rng, whole = random.Random(seed), code(300, 5, 1829)
    cut = [decode(whole[:end]) for end in range(len(whole.rstrip("=")) - 1)]
    assert not any(each and each.groups for each in cut)
    for _ in range(500):
        at = rng.randrange(len(whole))
        decode(whole[:at] + rng.choice("AZ/+9_") + whole[at + 1 :])


def managers_file(finished=True):
    """Six players of one faction. P0 brings two lists, and P5 none."""
    lists = {0: [code(1, 2), code(1, 3)], **{n: [code(1, 1, 2)] for n in range(1, 5)}, 5: []}
    sides = [{"identityId": f"i{n}", "points": [{"code": "OP", "value": 9 - n}]} for n in range(6)]
    matches = [{"player1": sides[n], "player2": sides[5 - n]} for n in range(3)]
    players = [{"identityId": f"i{n}", "nick": f"P{n}", "lists": {"faction": "501", "codes": lists[n]}} for n in lists]
    rounds = [{"round": "Supplies", "matches": matches}, *([] if finished else [{"matches": []}])]
    return json.dumps({"name": "Cup", "date": 1742040000000, "tier": 300, "playerList": players, "rounds": rounds})


def test_two_lists_count_half_each_and_no_list_is_unknown(tmp_path):
    club = built(tmp_path, {"cup.json": managers_file(), "settings.toml": 'keep = ["army code"]'})
    stats = club.units("nomads").select("unit", "share", "mean_count", "top_share", "faction_entries")
    assert stats.rows() == [("1", 1, 1.8, 1, 5), ("2", 0.9, 1, 0.75, 5), ("3", 0.1, 1, 0.25, 5)]
    assert club.table("lists")["was_played"].to_list() == [False] * 6
    assert club.units(by="month")["share"].to_list() == club.units(by="option")["share"].to_list() == [1, 0.9, 0.1]
    assert code(1, 2)[:20] not in str(all_tables(tmp_path))
    assert "Secret" not in str(all_tables(tmp_path))
    assert "armies/501.json" in its(tmp_path, "check").err


@pytest.mark.parametrize(
    ("finished", "setting", "figures", "single"),
    [(True, "", True, False), (True, "true", True, True), (False, "true", False, False)],
)
def test_what_the_site_shows(tmp_path, finished, setting, figures, single):
    unit_file = {"units": [{"id": 3, "isc": "Rare Scout", "profileGroups": []}]}
    files = {"cup.json": managers_file(finished), "armies/501.json": json.dumps(unit_file)}
    built(tmp_path, files | ({"settings.toml": f"[site]\nlists = {setting}"} if setting else {}))
    write_site(Folders(tmp_path))
    assert bool(list(tmp_path.glob("reports/**/*list_units.csv"))) == single
    with Reader(Folders(tmp_path)) as reader:
        season = ShownSeason(Selection(reader, "16"))
        page = pages.page("faction", season, [], row=season.rows("factions")[0])
    assert ("Rare Scout" in json.dumps(page["widgets"]), "Rare Scout" in page["html"]) == (figures, single)


def test_real_shares_equal_a_plain_loop_and_made_up_units_are_not_flagged(tmp_path):
    raw, rng = shared("ninth_age_lists") / "data" / "raw", random.Random(0)
    units, entries = defaultdict(set), defaultdict(set)
    for row in rows(raw / "lists.csv"):
        units[row["list"]].add(row["unit"].replace("’", "'").replace("Chrysélie", "Chryselie"))  # one unit each
    games = rows(raw / "games.csv")
    for game in games:
        for n in "12":
            game[f"list_{n}"] = name = f"{game[f'list_{n}']} {game[f'pin_{n}']} {game[f'faction_{n}']}"
            units[name] |= units[name.split()[0]]
            entries[game[f"faction_{n}"], game[f"pin_{n}"], game["event"]].add(name)
    for (faction, player, _), names in entries.items():
        by_habit = {f"habit {n}" for n in range(10) if random.Random(f"{faction} {player} {n}").random() < 0.4}
        for name in sorted(names):
            units[name] |= by_habit | {f"whim {n}" for n in range(10) if rng.random() < 0.4}
    lists = [{"list": name, "unit": unit} for name, own in units.items() if " " in name for unit in sorted(own)]
    season = (raw / "seasons" / "t9a-a.toml").read_text("utf-8")
    club = built(tmp_path, {"games.csv": as_csv(games), "lists.csv": as_csv(lists), "seasons/t9a-a.toml": season})

    brought, fields = Counter(), Counter(faction for faction, _, _ in entries)
    for (faction, _, _), names in entries.items():
        for name in names:
            brought.update({(faction, unit): 1 / len(names) / fields[faction] for unit in units[name]})
    stats = club.table("unit_stats")
    assert {(row[0], row[1]): row[2] for row in stats["faction", "unit", "share"].rows()} == pytest.approx(
        dict(brought)
    )
    made_up = stats.filter(pl.col("unit").str.contains("^(habit|whim) "))
    assert (made_up.height, made_up["edge"].count() > 160) == (320, True)
    assert made_up["flagged"].sum() <= 3


def test_a_planted_edge_is_found_and_a_favourite_of_the_strong_is_not():
    found = units_study.study(4, 0.15, 6000)
    assert found["the planted unit is flagged"] == 1
    assert found["its mean estimate"] == pytest.approx(0.15, abs=0.04)
    assert found["the favourite is flagged, in any faction"] == 0


def test_units_that_cannot_be_judged_say_why(demo, tmp_path):
    raw = demo / "data" / "raw" / "demo"
    lists = rows(raw / "lists.csv")
    lists += [row | {"unit": "Spotter"} for row in lists if row["unit"] == "Made-up Sniper"]
    club = built(tmp_path, {"a.csv": (raw / "simulated-17.csv").read_bytes(), "lists.csv": as_csv(lists)})
    codes = dict(club.units("Acontecimento")["unit", "verdict_code"].rows())
    assert [codes[name] for name in ("Made-up Trooper", "Made-up Sniper", "Spotter")] == [
        "too_common",
        *["never_alone"] * 2,
    ]
    assert (
        0
        < club.units("Acontecimento", since="2026-03-01")["faction_entries"][0]
        < club.units("Acontecimento")["faction_entries"][0]
    )


@pytest.mark.parametrize("damage", [lambda text: text[3:], lambda text: f"{text[:9]} {text[9:]}"])
def test_a_damaged_code_does_not_become_a_faction(damage):
    data = ingested({"a.csv": one_game(faction_1=damage(code(5, 6)), faction_2="JapaneseSecessionistArmy")})
    assert data.games["faction_1", "faction_2"].rows() == [(None, "JSA")]
    assert [problem.code for problem in data.problems if problem.severity == "warning"] == ["bad_army_code"]


def test_a_list_typed_with_its_name_once_and_a_total():
    data = ingested({"a.csv": one_game(list_1="D"), "lists.csv": "list,unit,points\nD,Zero,10\n,Moran,20\n,Total,30"})
    assert data.units["unit", "points"].rows() == [("Zero", 10), ("Moran", 20)]
