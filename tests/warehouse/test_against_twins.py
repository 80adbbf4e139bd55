"""Whole builds of random seasons, against plain loops."""

import random
from collections import Counter, defaultdict

import naive_rules
import pytest
from helpers import all_tables, as_csv, built

POOL = ["Ash", "Birch", "Cedar", "Dunn", "Elm", "Fir", "Gorse", "Hazel", "Ivy"]
FACTIONS = ["Nomads", "Tohaa", "Ariadna", "Kosmoflot", None]
K = {150: 27.2, 300: 32, 400: 36.8}
YEARS = {"11": 2020, "16": 2025, "17": 2026}


def random_seasons(seed):
    rng, seasons = random.Random(seed), {}
    for season, year in YEARS.items():
        for n in range(14):  # on five days, so players are in two events on one day
            name, points = f"{rng.choice('aBcD')} open {season}-{n}", rng.choice(list(K))
            event = naive_rules.random_event(rng, name, f"{year}-03-0{rng.randint(1, 5)}", POOL)
            army = {player: rng.choice(FACTIONS) for player in POOL}
            for game in event:
                game |= {"points": points, "faction_1": army[game["player_1"]], "faction_2": army.get(game["player_2"])}
                game |= {"scenario": rng.choice(["Annihilation", None]), "first_turn": rng.choice([1, 2, None])}
            seasons.setdefault(season, []).append(event)
    return seasons


@pytest.fixture(scope="module", params=range(3))
def world(request, tmp_path_factory):
    seasons = random_seasons(request.param)
    games = {season: [game for event in events for game in event] for season, events in seasons.items()}
    folder = tmp_path_factory.mktemp("twins")
    return built(folder, {f"{season}.csv": as_csv(each) for season, each in games.items()}), seasons, games


def played(games):
    return [game for game in games if game["player_2"] != "BYE" and not game["forfeit"]]


def test_standings(world):
    workspace, seasons, _ = world
    found = workspace.query("SELECT event_name, player_name, place, tp, op, vp, opponents_op FROM standings").rows()
    expected = [
        (event[0]["event"], player, *line)
        for season, events in seasons.items()
        for event in events
        for player, line in naive_rules.standings(event, season).items()
    ]
    assert sorted(found) == sorted(expected)


def test_ratings_and_their_ledger(world):
    workspace, _, games = world
    for season, each in games.items():
        found = dict(workspace.table("rankings", season=season).select("player_name", "rating").rows())
        assert found == pytest.approx(naive_rules.ratings(each, lambda game: K[game["points"]]), abs=1e-9)
        ledger, rating = workspace.table("rating_changes", season=season), dict.fromkeys(POOL, 1000.0)
        assert ledger["change"].sum() == pytest.approx(0, abs=1e-9)
        for row in ledger.iter_rows(named=True):
            assert row["rating_before"] == rating[row["player_name"]]
            assert row["change"] == pytest.approx(row["k"] * (row["score"] - row["expected"]), abs=1e-9)
            rating[row["player_name"]] = row["rating_after"]
        assert rating == found


def test_rankings_as_of(world):
    workspace, _, games = world
    found = workspace.query("SELECT player_name, rating FROM rankings_as_of('2025-03-03') WHERE season = '16'").rows()
    earlier = [game for game in games["16"] if game["date"] <= "2025-03-03"]
    assert dict(found) == pytest.approx(naive_rules.ratings(earlier, lambda game: K[game["points"]]))


@pytest.mark.parametrize(
    ("source", "keep"),
    [
        ("faction_stats", lambda game: True),
        ("faction_stats_where(tier := 'top')", lambda game: game["points"] == 400),
        ("faction_stats_where(since := '2025-03-02', until := '2025-03-04')", lambda game: game["date"][-1] in "234"),
    ],
)
def test_faction_stats(world, source, keep):
    workspace, _, games = world
    chosen = [game for game in games["16"] if keep(game)]
    stats = workspace.query(f"FROM {source} WHERE season = '16'").to_dicts()
    assert stats
    for row in stats:
        sides = [(g, s) for g in played(chosen) for s in (1, 2) if g[f"faction_{s}"] == row["faction"]]
        margins = [g[f"op_{s}"] - g[f"op_{3 - s}"] for g, s in sides if g["faction_1"] != g["faction_2"]]
        record = Counter((margin > 0) - (margin < 0) for margin in margins)
        entries = {
            (g["event"], g[f"player_{s}"]) for g in chosen for s in (1, 2) if g[f"faction_{s}"] == row["faction"]
        }
        assert (row["entries"], row["wins"], row["ties"], row["losses"]) == (
            len(entries),
            record[1],
            record[0],
            record[-1],
        )
        if margins:
            assert row["win_rate"] == pytest.approx((record[1] + record[0] / 2) / len(margins))
            assert row["mean_op"] == pytest.approx(sum(g[f"op_{s}"] for g, s in sides) / len(sides))
            scores = defaultdict(list)
            for game, side in sides:
                if game["faction_1"] != game["faction_2"]:
                    margin = game[f"op_{side}"] - game[f"op_{3 - side}"]
                    scores[game[f"player_{side}"]].append((margin > 0) + (margin == 0) / 2)
            assert (row["win_rate_low"], row["win_rate_high"]) == pytest.approx(clustered_wilson(scores.values()))


def test_scenario_stats_and_matchups(world):
    workspace, _, games = world
    chosen = [game for game in played(games["16"]) if game["scenario"]]
    margins = [abs(game["op_1"] - game["op_2"]) for game in chosen]
    leads = [g[f"op_{g['first_turn']}"] - g[f"op_{3 - g['first_turn']}"] for g in chosen if g["first_turn"]]
    (row,) = workspace.table("scenario_stats", season="16").to_dicts()
    assert (row["games"], row["ties"], row["first_turn_games"]) == (len(chosen), margins.count(0), len(leads))
    assert row["lopsided_games"] == sum(margin >= 5 for margin in margins)
    assert row["mean_margin"] == pytest.approx(sum(margins) / len(chosen))
    assert row["first_turn_win_rate"] == pytest.approx(sum((lead > 0) + (lead == 0) / 2 for lead in leads) / len(leads))

    met = Counter((g[f"faction_{s}"], g[f"faction_{3 - s}"]) for g in played(games["16"]) for s in (1, 2))
    found = {
        (a, b): n for a, b, n in workspace.table("matchups", season="16")["faction", "opponent_faction", "games"].rows()
    }
    assert found == {pair: n for pair, n in met.items() if None not in pair and pair[0] != pair[1]}


def test_order_of_files_and_rows_changes_nothing(tmp_path):
    games = [game for event in random_seasons(9)["16"] for game in event]
    built(tmp_path / "a", {"all.csv": as_csv(games)})
    random.Random(1).shuffle(games)
    built(tmp_path / "b", {f"{n}/part.csv": as_csv(games[n::3]) for n in range(3)})
    but = ("games", "source_files", "problems")  # they name files and rows
    assert all_tables(tmp_path / "a", but) == all_tables(tmp_path / "b", but)


def clustered_wilson(by_player):
    """The interval of docs/methods.md, for each player's list of scores."""
    games, z = sum(map(len, by_player)), 1.959963984540054
    rate, repeats = sum(map(sum, by_player)) / games, sum(len(scores) ** 2 for scores in by_player) / games
    spread = sum((sum(scores) - rate * len(scores)) ** 2 for scores in by_player)
    effect = max(1, spread / (games * rate * (1 - rate)) if 0 < rate < 1 else 0) + 0.1 * repeats / games * (repeats - 1)
    n = games / effect
    reach = z * (rate * (1 - rate) / n + z * z / 4 / n / n) ** 0.5
    return tuple((rate + z * z / 2 / n + side * reach) / (1 + z * z / n) for side in (-1, 1))


def test_without_repeat_players_that_interval_is_wilsons():
    from scipy.stats import binomtest

    assert clustered_wilson([[1]] * 7 + [[0]] * 3) == pytest.approx(
        tuple(binomtest(7, 10).proportion_ci(method="wilson"))
    )
