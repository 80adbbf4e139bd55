"""Running an event, the audit, final tables and honours."""

import csv
import random

import naive_rules
import pytest
from helpers import CUP, HEADER, as_csv, built, its, put, snapshot

from its_analytics import Workspace
from its_analytics.rules.season import AuditRule


def paired(folder, *arguments):
    ran = its(folder, "pair", *arguments)
    assert ran.status == 0, ran.err
    return list(csv.DictReader(ran.out.splitlines()))


def test_a_whole_event_through_the_commands(tmp_path):
    rng, played = random.Random(4), []
    (tmp_path / "entrants.txt").write_text("\n".join(f"Player {n}" for n in range(1, 34)))
    put(
        tmp_path,
        {"events.csv": "event,date,rounds,scenarios\nOpen,2025-03-15,3,Supplies|Frontline|Mindwipe"},
    )
    for number in range(1, 4):
        extra = {1: ["--players", tmp_path / "entrants.txt"], 3: ["--drop", "player 7"]}.get(number, [])
        tables = paired(tmp_path, "Open", "--seed", 1, *extra)
        seated = [game[f"player_{side}"] for game in tables for side in (1, 2) if game[f"player_{side}"] != "BYE"]
        assert len(seated) == len(set(seated)) == (33 if number < 3 else 32)
        assert ("Player 7" in seated) == (number < 3)
        if played:
            places = naive_rules.standings(played, "16", final=False)
            order = [places[player][0] for player in seated[:32]]
            assert order == sorted(order)

        if number == 2:
            assert tables == paired(tmp_path, "open", "--seed", 1)
            waiting = its(put(tmp_path, {"round-2.csv": as_csv(tables)}), "pair", "Open")
            assert (waiting.status, waiting.out, "waits for 16 results" in waiting.err) == (1, "", True)
        for game in tables:
            if game["player_2"] != "BYE":
                game |= {
                    f"{name}_{side}": rng.randint(0, most)
                    for name, most in (("op", 10), ("vp", 300))
                    for side in (1, 2)
                }
        put(tmp_path, {f"round-{number}.csv": as_csv(tables)})
        played += tables
        if number == 2:
            assert its(tmp_path, "build", "--no-report").status == 0
            found = its(tmp_path, "standings", "Open", "--format", "json").json()
            lines = {
                row["player_name"]: tuple(row[name] for name in ("place", "tp", "op", "vp", "opponents_op"))
                for row in found
            }
            assert lines == naive_rules.standings(played, "16", final=False)
            assert "not finished: round 2 of 3" in its(tmp_path, "standings", "Open").out
    assert [game["scenario"] for game in played if game["table"] == "1"][:2] == ["Supplies", "Frontline"]
    assert "is over" in its(tmp_path, "pair", "Open").err


def test_avoiding_rematches(tmp_path):
    put(
        tmp_path,
        {
            "a.csv": HEADER
            + (
                "Cup,2025-03-15,1,Ash,7,Birch,6\nCup,2025-03-15,1,Cedar,1,Dunn,0\n"
                "Cup,2025-03-15,2,Ash,9,Cedar,0\nCup,2025-03-15,2,Birch,9,Dunn,0\n"
            )
        },
    )

    def tables(*options):
        return [(game["player_1"], game["player_2"]) for game in paired(tmp_path, "Cup", *options)]

    assert tables() == [("Ash", "Birch"), ("Cedar", "Dunn")]
    assert tables("--avoid-rematches") == [("Ash", "Dunn"), ("Birch", "Cedar")]
    assert its(tmp_path, "pair", "Cup", "--avoid-rematches", "--drop", "Cedar", "--drop", "Dunn").status == 1


@pytest.mark.parametrize(
    ("arguments", "entrants", "cause"),
    [
        (["Cupp"], None, 'Did you mean "Cup"?'),
        (["New"], "Ash\nBirch\nASH", "already listed"),
        (["New"], "name,pin\nAsh,A1", "two players or more"),
        (["Cup", "--drop", "Ashh"], None, 'Did you mean "Ash"?'),
    ],
)
def test_pairing_refusals_write_nothing(tmp_path, arguments, entrants, cause):
    put(tmp_path, {"a.csv": CUP})
    (tmp_path / "list.csv").write_text(entrants or "")
    before = snapshot(tmp_path)
    ran = its(
        tmp_path,
        "pair",
        *arguments,
        "--out",
        tmp_path / "next.csv",
        *(["--players", tmp_path / "list.csv"] if entrants else []),
    )
    assert (ran.status, ran.out) == (1, "")
    assert cause in ran.err
    assert snapshot(tmp_path) == before


LISTED = ["Supplies", "Frontline", "Supremacy"]
MISSIONS = [f"Escalation League Round {n}" for n in range(1, 6)]
MODERN = ["Annihilation", "Hardlock", "B-Pong"]


def event(name, date="2025-03-15", players=4, scenarios=LISTED, change=None, **facts):
    games = []
    for number, scenario in enumerate(scenarios, 1):
        field = [f"P{(n + number) % players}" for n in range(players)]
        for one, two in zip(field[::2], [*field[1::2], "BYE"], strict=False):
            games.append({"event": name, "date": date, "round": number, "scenario": scenario, "points": 300, **facts})
            games[-1] |= {"pin_1": one, "faction_1": "Tohaa", "pin_2": two} | (
                {"op_1": 4, "op_2": 2} if two != "BYE" else {}
            )
    games[0] |= change or {}
    return games


BREACHES = {
    "too_few_players": {"players": 3},
    "too_few_rounds": {"scenarios": LISTED[:2]},
    "rounds_below_guideline": {"players": 9},
    "mixed_scenarios": {"change": {"scenario": "Mindwipe"}},
    "repeated_scenario": {"scenarios": [*LISTED, "Supplies"]},
    "unlisted_scenario": {"scenarios": ["Supplies", "Ours", "Cutthroat"]},
    "mixed_operation_types": {"date": "2016-03-15", "scenarios": ["Annihilation", "Frontline", "Supplies"]},
    "changed_faction": {"change": {"faction_1": "Nomads"}, "players": 5},
    "missing_pin": {"change": {"pin_1": None, "player_1": "Guest"}},
    "repeated_bye": {"players": 5, "scenarios": [*LISTED, "Mindwipe", "B-Pong", "Unmasking"]},
    "vp_above_points": {"change": {"vp_1": 301}},
    "unknown_extra": {"extras": "CQB"},
    "conflicting_extras": {"date": "2016-03-15", "extras": "Campaign|Spec-Ops"},
    "extra_rounds": {"extras": "Escalation Tournament", "scenarios": [*LISTED, "Mindwipe"]},
    "extra_scenarios": {"extras": "Resilience Operations"},
    "cut": {"change": {"round": "Final", "scenario": "Mindwipe"}},
}
LAWFUL = {
    "2016": {"date": "2016-03-15"},
    "11": {"date": "2020-03-15", "scenarios": ["Supplies", "Frontline", "Ours"], "extras": "Limited Insertion"},
    "15": {"date": "2024-03-15", "extras": "CQB|Direct Action", "scenarios": ["Cutthroat", "Battleground", "Supplies"]},
    "16": {"players": 5, "change": {"vp_1": 300}},
    "17": {"date": "2026-03-15", "scenarios": MODERN},
    "18": {"date": "2026-10-15", "scenarios": ["Resilience Operations"] * 3},
    "Escalation": {"players": 18, "extras": "Escalation Tournament"},
    "Showdown": {"date": "2016-03-15", "players": 2, "scenarios": LISTED[:1], "extras": "Showdowns"},
    "One Shot": {"players": 2, "scenarios": LISTED[:1], "kind": "one_shot"},
    "League": {
        "date": "2016-03-15",
        "kind": "league",
        "scenarios": [*MISSIONS, "Annihilation", "Rescue", "Beaconland"],
    },
}


def test_each_rule_has_an_event_that_breaks_only_it_and_lawful_ones_break_none(tmp_path):
    assert set(BREACHES) == set(AuditRule.__args__)
    games = [game for name, facts in (BREACHES | LAWFUL).items() for game in event(name, **facts)]
    workspace = built(tmp_path, {"a.csv": as_csv(games), "seasons/16.toml": 'audit.unrated = ["too_few_players"]'})
    assert set(workspace.table("audit")["event_name", "rule"].rows()) == {(rule, rule) for rule in BREACHES}
    unrated = "SELECT event_name FROM events EXCEPT SELECT event_name FROM rating_changes"
    assert workspace.query(unrated).rows() == [("too_few_players",)]
    assert (
        its(tmp_path, "audit", "missing_pin", "--format", "json").json()[0]["detail"]
        == "These players have no PIN: Guest."
    )
    for option, games in ((["--extra", "escalation tournament", "--tier", "low"], 11), (["--kind", "one_shot"], 1)):
        found = its(tmp_path, "scenarios", "--season", "16", *option, "--format", "json").json()
        assert [(row["scenario"], row["games"], row["verdict"]) for row in found] == [
            ("Supplies", games, "first turn not recorded")
        ]


def test_the_demo_breaks_no_rule(demo):
    assert Workspace(demo).query("SELECT (SELECT count(*) FROM audit), (SELECT count(*) FROM problems)").row(0) == (
        0,
        0,
    )


@pytest.fixture(scope="module")
def other_layouts(tmp_path_factory):
    """Season 16 has a final table between two games. Season 17 has columns per round, with a round still to play."""
    table = "Puesto,Nick,Ejército,PT\n1º,Birch,Tohaa,9\n2º,Ash,Tohaa,5\n2º,Cedar,Nomads,5\n"
    later = HEADER + "One,2025-01-01,1,Ash,7,Birch,3\nTwo,2025-03-01,1,Cedar,7,Dunn,3\n"
    rounds = "Date,Player,R1 Opponent,R1 OP,R2 Opponent,R2 OP\n2026-03-15,Elm,Fir,7,Fir,\n,Fir,Elm,3,Elm,\n"
    files = {"Open.csv": table, "a.csv": later, "b.csv": rounds, "events.csv": "event,date,rounds\nOpen,2025-02-01,4"}
    return built(tmp_path_factory.mktemp("layouts"), files)


def test_columns_per_round_with_a_round_still_to_play(other_layouts):
    assert other_layouts.events(season="17")["games", "rounds", "is_final"].rows() == [(1, 2, False)]
    assert (
        other_layouts.table("problems").filter(file="b.csv")["code", "left_out"].rows() == [("not_played", False)] * 2
    )


def test_a_final_table_is_rated_in_date_order_and_counts_as_entries(other_layouts):
    workspace = other_layouts
    against = [1 / (1 + 10 ** (gap / 400)) for gap in (32, 16)]
    expected = [984, 984 + 32 * 4 * (1 - sum(against) / 2)]
    assert workspace.player("birch")["rating_after"].to_list() == pytest.approx(expected)
    assert workspace.player("Cedar")["rating_before"].to_list() == pytest.approx([1000, 968])
    assert workspace.table("faction_stats")[
        "faction", "entries", "games", "win_rate", "win_rate_low", "event_wins"
    ].rows() == [
        ("Nomads", 1, 0, None, None, 0),
        ("Tohaa", 2, 0, None, None, 1),
    ]
    assert workspace.table("faction_ranks")["player_name", "merit", "medal"].rows() == [
        ("Cedar", 1.5, "Bronze"),
        ("Birch", 3, "Bronze"),
        ("Ash", 1.5, "Bronze"),
    ]


def test_countries_shared_ranks_and_honours(tmp_path):
    text = "event,date,country,player_1,faction_1,op_1,player_2,country_2,op_2\n"
    text += (
        "Old,2016-03-01,,Ash,,7,Elm,,3\nA,2025-01-01,US,Ash,Tohaa,5,Birch,,5\nB,2025-02-01,ES,Ash,Tohaa,7,Birch,,3\n"
    )
    text += "C,2025-03-01,ES,Ash,Tohaa,5,Ash2,,5\nD,2025-03-01,,Cedar,Tohaa,1,Dunn,France,1\n"
    workspace = built(tmp_path, {"a.csv": text})
    found = workspace.table("rankings", season="16")[
        "player_name", "country", "region", "world_rank", "region_rank", "country_rank"
    ]
    assert found.rows() == [
        ("Ash", "ES", "Spain", 1, 1, 1),
        ("Ash2", "ES", "Spain", 2, 2, 2),
        ("Cedar", None, "International", 3, 1, None),
        ("Dunn", "FR", "International", 3, 1, 1),
        ("Birch", "US", "USA", 5, 1, 1),
    ]
    assert workspace.table("honours").drop("player_id", "provisional").rows() == [
        ("16", "overall_winner", None, "Ash"),
        ("16", "regional_winner", "International", "Cedar"),
        ("16", "regional_winner", "International", "Dunn"),
        ("16", "regional_winner", "Spain", "Ash"),
        ("16", "regional_winner", "USA", "Birch"),
        ("16", "best_of_faction", "Tohaa", "Ash"),
        ("16", "veteran", "2016", "Ash"),
        ("2016", "regional_winner", "International", "Ash"),
    ]
