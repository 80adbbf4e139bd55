"""What the pages say: each figure once, rounded once, beside its own count."""

import datetime as dt
import re

import pytest
from helpers import CUP, HEADER, as_csv
from playwright.sync_api import expect
from sites import after, query, visit, visit_event

CENTRE = (
    "(each) => { const box = each.getBoundingClientRect(); return [box.x + box.width / 2, box.y + box.height / 2] }"
)


@pytest.fixture(scope="module")
def league(site_of):
    """80 games of Ash in one scenario: 10 ties, all margins even, the first turn known in 16, and no factions."""
    games = [
        {"event": "Ladder", "kind": "league", "date": dt.date(2025, 1, 1) + dt.timedelta(n), "scenario": "Supplies"}
        | {"player_1": "Ash", "pin_1": "A1", "player_2": f"Rival {'abcde'[n % 5] * 4}", "pin_2": f"R{n % 5}{n % 5}"}
        | {"op_1": 4 if n < 10 else 8 * (n % 3 > 0), "op_2": 4, "first_turn": 1 + n % 2 if 20 <= n < 36 else None}
        for n in range(80)
    ]
    duel = "event,date,k,player_1,op_1,player_2,op_2\nDuel,2025-05-01,232.99,Elm,7,Fir,3"  # Elm ends on 1116.495
    return site_of("league", {"a.csv": as_csv(games), "b.csv": duel})


def test_nothing_is_rounded_twice_or_in_two_ways(page, league):
    for parts in (("overview",), ("rankings",), ("honours",), ("player", "name:elm")):
        text = visit(page, league, "16", *parts)
        assert "1116" in text and "1117" not in text, parts
    assert re.search(r"Tied\n.*\n80 games\n12%", visit(page, league, "16", "scenario", "Supplies"))
    visit(page, league, "16", "scenarios")
    page.locator("figure", has_text="Lopsided games").locator(".role-mark path[fill='#0072b2']").tap()
    expect(page.locator("#tip")).to_contain_text("12%")


def test_a_players_ledger_is_whole_the_latest_first_and_can_be_checked(page, league):
    visit(page, league, "16", "player", "A1")
    lines = [text.replace("−", "-") for text in page.locator(".ledger tbody tr").all_inner_texts()]
    assert len(lines) == 80 and "21 Mar 2025" in lines[0] and "1 Jan 2025" in lines[-1]
    for line in lines:
        figures = re.search(
            r"(?s)rated ([\d.]+) against ([\d.]+) · K (\d+) × \(score ([\d.]+) - expected ([\d.]+)\)"
            r"\s+([-+]?[\d.]+)\s+([\d.]+)",
            line,
        )
        own, other, k, score, expected, change, rating = map(float, figures.groups())
        assert 1 / (1 + 10 ** ((other - own) / 400)) == pytest.approx(expected, abs=1e-4)
        assert (k * (score - expected), own + change) == pytest.approx((change, rating), abs=0.016)


def test_each_figure_stands_beside_its_own_count(page, league, demo_site):
    text = visit(page, league, "16", "scenario", "Supplies")
    [(favourites,)] = query(league, "SELECT favourite_games FROM scenario_stats")
    assert re.search(r"First turn, raw\n.*\n16 games", text) and re.search(
        rf"Favourite wins\n.*\n{favourites} games", text
    )
    assert "These results name no factions" in text and "No figure yet" not in text
    visit(page, demo_site, "17", "factions")
    month = "SELECT sum(entries) FROM faction_trends WHERE part = '2026-03'"
    assert (
        f"Mar 2026 ({query(demo_site, month)[0][0]})" in page.locator("figure", has_text="month by month").inner_text()
    )
    drawn = (
        "SELECT sum(games) // 2, max(games) FROM adjusted_matchups WHERE season = '17' AND adjusted_win_rate NOTNULL"
    )
    [(games, most)], grid = query(demo_site, drawn), page.locator("figure", has_text="Matchups")
    assert (
        f"with a figure: {games}." in grid.inner_text()
        and str(most) in grid.locator("text[font-size='8px']").all_text_contents()
    )


@pytest.fixture(scope="module")
def events(site_of):
    columns = "event,date,rounds,round,table,player_1,pin_1,op_1,player_2,pin_2,op_2,forfeit\n"
    rounds = [[(0, 1), (2, 3)], [(0, 2), (1, 3)], [(0, 3), (1, 2)]]
    names = ("Ash", "Birch", "Cedar", "Dunn")

    def played(event, date, unplayed):
        lines = [
            f"{event},{date},3,{n},{table},{names[a]},P{a}{a},{{}},{names[b]},P{b}{b},{{}},\n".format(
                *(("", "") if (n, table) in unplayed else (7, 3))
            )
            for n, games in enumerate(rounds, 1)
            for table, (a, b) in enumerate(games, 11)
        ]
        return columns + "".join(lines)

    files = {
        "whole.csv": played("Whole", "2025-02-01", ()),
        "partly.csv": played("Partly", "2025-08-30", [(3, 12)]).replace(",7,", ",8,"),
        "paired.csv": columns
        + "Paired,2025-09-02,3,1,4,Zoë,Z99,,Ash,P00,,\nPaired,2025-09-02,3,1,5,Yew,Y88,,Hidden One,H77,,\n",
        "short.csv": CUP.replace("Cup", "Short"),
        "forfeit.csv": HEADER.replace("\n", ",forfeit\n") + "Gone,2025-04-01,1,Ash,,Birch,,2",
        "Table.csv": "date,rounds,place,player\n"
        + "".join(f"2025-05-15,3,{n},{name}\n" for n, name in enumerate(names, 1)),
        "players.csv": "pin,anonymous\nH77,yes",
    }
    return site_of("events", files)


@pytest.mark.parametrize(
    ("event", "said"),
    [
        ("Whole", ["Its results meet the rules"]),
        ("Short", ["does not meet the rules for an official event: Too few rounds"]),
        ("Table", ["cannot be checked"]),
        ("Partly", ["Round 3 is under way. 1 game is still to be played.", "Current pairings"]),
        ("Gone", ["1 game was forfeited", "1 forfeit", "Games played\n0"]),
    ],
)
def test_an_event_says_how_it_stands(page, events, event, said):
    text = visit_event(page, events, event)
    assert all(words in text for words in said), text


def test_an_event_that_is_only_paired_is_found_and_searched_by_name(page, events):
    visit(page, events)
    after(page, page.tap, ".live >> text=Paired")
    assert "Anonymous 1" in page.inner_text("main") and "Hidden" not in page.inner_text("main")
    page.fill("input", "zoe")
    assert page.locator("td").all_inner_texts() == ["4", "Zoë", "Ash"]
    assert "Paired" in visit(page, events, "17", "events")
    assert "No results yet" in visit(page, events, "17")


def test_a_tap_on_a_dot_tells_of_that_faction_and_flagged_ones_are_named(page, ninth_age_site):
    visit(page, ninth_age_site, "t9a-a", "factions")
    figure = page.locator("figure", has_text="Popularity against strength")
    figure.locator("svg").scroll_into_view_if_needed()
    dots = figure.locator(".mark-symbol.role-mark").first.locator("path").all()
    assert len(dots) == 16
    for dot in dots:
        page.touchscreen.tap(*dot.evaluate(CENTRE))
        expect(page.locator("#tip b").first).to_have_text(dot.evaluate("(each) => each.__data__.datum.label"))
    flagged = query(ninth_age_site, "SELECT faction FROM faction_strength WHERE season = 't9a-a' AND flagged")
    assert flagged and {name for (name,) in flagged} <= set(
        figure.locator(".mark-text.role-mark text").all_text_contents()
    )


def test_a_faction_names_its_best_and_worst_and_its_records(page, ninth_age_site, demo_site):
    best = (
        "SELECT faction, opponent_faction FROM adjusted_matchups WHERE season = "
        "'t9a-a' AND adjusted_low > 0.5 ORDER BY adjusted_win_rate DESC NULLS LAST"
    )
    one, other = query(ninth_age_site, best)[0]
    assert f"Best matchups: {other} (" in visit(page, ninth_age_site, "t9a-a", "faction", one)
    text = visit(page, ninth_age_site, "t9a-a", "faction", other)
    assert f"Worst matchups: {one} (" in text and not re.search(r"(?<!\d)0% · \d+ games", text)
    most = (
        f"SELECT scenario, count(*) FROM results WHERE season = 't9a-a' AND faction = '{other}' AND "
        "opponent_faction <> faction AND scenario NOTNULL GROUP BY 1 ORDER BY 2 DESC"
    )
    assert re.search(r"{}\s+{}\s+\d+–\d+–\d+".format(*query(ninth_age_site, most)[0]), text)
    text = visit(page, demo_site, "17", "faction", "Nomads")
    assert (
        all(words in text for words in ("No matchup has enough games", "These are raw rates", "Raw interval"))
        and "Adjusted for" not in text
    )


def test_a_scenario_for_the_second_turn_has_one_number(page, demo_site):
    second = "SELECT scenario, first_turn_win_rate FROM scenario_balance WHERE season = '17' AND flagged ORDER BY 2"
    name, rate = query(demo_site, second)[0]
    visit(page, demo_site, "17", "scenarios")
    assert f"{name}: favours the second turn. Going first scores {rate:.0%}" in page.inner_text(".lead")
    assert page.locator("figure").first.locator("svg text", has_text=f"{rate:.0%} · ").count()
    assert f"goes first scores {rate:.0%}" in visit(page, demo_site, "17", "scenario", name)


def test_season_by_season_has_intervals_a_verdict_and_links(page, demo_site):
    both = (
        "SELECT scenario, list(first_turn_win_rate ORDER BY season) FROM scenario_balance "
        "GROUP BY 1 HAVING count(*) = 2 ORDER BY 1"
    )
    name, (before, now) = query(demo_site, both)[0]
    visit(page, demo_site, "17", "scenario", name)
    text = page.locator(".card", has_text="Season by season").inner_text().replace("−", "-")
    assert (
        re.search(rf"ITS Season 16: \+?{round(100 * (now - before))}(\.\d)? \(", text)
        and len(re.findall(r"\d+% to \d+%", text)) == 4  # the first turn and the ties
    )
    after(page, page.tap, "td a >> text=ITS Season 16")
    assert "/16/scenario/" in page.url


def test_the_answers_come_in_words(page, demo_site):
    assert re.search(r"Acontecimento: got weaker around \d+ (Jan|Feb|Mar) 2026", visit(page, demo_site, "17"))
    assert "Spain: stronger than the average player" in visit(page, demo_site, "17", "strength")
    assert "Some regions have stronger players" in visit(page, demo_site, "17", "rankings")
    assert "In no scenario does skill" in visit(page, demo_site, "17", "scenarios")
    [(player, strength)] = query(
        demo_site, "SELECT player_id, strength FROM player_strength WHERE season = '17' LIMIT 1"
    )
    assert f"strength is {strength:.0f}" in visit(page, demo_site, "17", "player", player)


def test_a_grids_headers_stay_in_view_and_names_are_whole_where_they_fit(page, demo_site, league):
    visit(page, demo_site, "17", "scenarios")
    grid = page.locator("figure", has_text="edges by parent faction")
    grid.locator(".sheet").evaluate(
        "(sheet) => { sheet.scrollLeft = 60; scrollBy(0, sheet.getBoundingClientRect().top + 200) }"
    )
    name = "Hardlock"
    head, real = (grid.locator(f"{part} text", has_text=name).last for part in (".heads", ".sheet"))
    page.wait_for_function("(head) => head.style.marginLeft", arg=grid.locator(".heads svg").element_handle())
    assert (
        real.bounding_box()["y"] < 0 <= head.bounding_box()["y"]
        and head.bounding_box()["x"] == real.bounding_box()["x"]
    )
    assert grid.locator(".pinned").bounding_box()["x"] > 0

    visit(page, demo_site, "17", "factions")
    clipped = """(svgs) => svgs.flatMap((svg) => [...svg.querySelectorAll(".role-axis text, .role-legend text")]
    .filter((text) => {
      const [own, all] = [text, svg].map((each) => each.getBoundingClientRect());
      return text.getAttribute("opacity") !== "0" && (own.left < all.left - 0.5 || own.right > all.right + 0.5);
    }).map((text) => text.textContent))"""
    assert page.locator(".sheet svg").evaluate_all(clipped) == []
    page.set_viewport_size({"width": 1280, "height": 800})
    visit(page, demo_site, "17", "factions")
    assert page.locator("svg text", has_text="…").count() == 0

    visit(page, league, "16", "scenarios")
    assert page.locator("figure", has_text="How far apart").locator(".sheet .role-axis-label").first.locator(
        "text"
    ).all_text_contents() == ["0", "2", "4"]
