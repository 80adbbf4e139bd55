"""What commands and the review do while games wait."""

import pytest
from helpers import CUP, OPEN, built, games, ingested, its, put
from problem_cases import PINS, file, ruling, seasons

from its_analytics import InputError, Workspace
from its_analytics.workspace.review_files import with_rulings

GHOST = {"cup.csv": CUP + "Cup,2025-03-15,2,Birch,10,Ghost,0\n"}
LEAGUE = {"cup.csv": CUP, "events.csv": "event,kind\nCup,league"}


def test_every_command_says_how_much_waits(tmp_path):
    put(tmp_path, GHOST)
    for command in ("build --no-report", "build --no-report", "rankings", "standings Cup", "check"):
        ran = its(tmp_path, *command.split())
        assert (ran.status, "cannot count 1 game yet" in ran.err) == (0, True), command
    club = Workspace(tmp_path)
    [held] = club.table("held").to_dicts()
    assert (held["season"], held["player_2"], held["code"], held["file"], held["row"]) == (
        "16",
        "Ghost",
        "maybe_bye",
        "cup.csv",
        5,
    )
    assert club.review()["question"].to_list() == [held["question"]]
    assert (
        club.query("SELECT sum(event_wins) FROM faction_stats UNION ALL SELECT count(*) FROM events WHERE is_final")
        .to_series()
        .sum()
        == 0
    )
    with pytest.raises(InputError, match="cannot be closed"):
        club.close(season="16")
    with pytest.raises(InputError, match="wait"):
        club.pair("Cup")
    assert its(tmp_path, "review", "--ask", stdin="yes\n").status == 0
    assert club.build(report=False).held == 0
    assert club.query("SELECT player_name FROM results WHERE is_bye").rows() == [("Birch",)]


def test_a_rulings_keywords_may_have_capitals():
    rulings = "ruling,event,player,value\nSame,,Ghost,Bye\nSAME,Open,,Copy of Cup\n"
    files = GHOST | {"open.csv": GHOST["cup.csv"].replace("Cup", "Open"), "rulings.csv": rulings}
    assert games(files, "is_bye") == games(GHOST | {"aliases.csv": "kind,alias,name\nbye,Ghost,"}, "is_bye")


def test_a_workspace_in_which_everything_waits_has_a_site_that_says_so(tmp_path):
    put(tmp_path, {"cup.csv": CUP, "events.csv": "event,extras\nCup,Escalaton"})
    assert Workspace(tmp_path).build().held == 3
    assert "3 games wait to be checked" in (tmp_path / "reports/index.html").read_text(encoding="utf-8")
    for command in (["rankings"], ["standings", "Cup"]):
        assert "cannot count 3 games yet" in its(tmp_path, *command).err


def test_closing_a_season_ends_its_leagues(tmp_path):
    club = built(
        tmp_path,
        {"cup.csv": "\n".join(f"{row},{'faction_1' if row[0] == 'e' else 'Nomads'}" for row in CUP.split())}
        | file(LEAGUE["events.csv"], "events.csv"),
    )
    assert not club.events()["is_final"].item()
    folder = club.close(season="16")
    assert "best_of_faction" in (folder / "honours.csv").read_text(encoding="utf-8")
    for path in folder.iterdir():  # as a clone on Windows has them
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert [each for each in club.build(report=False).problems if each.severity == "warning"] == []
    assert club.events()["is_final"].item()


def test_an_error_holds_a_leagues_row_but_a_tournament_whole(tmp_path):
    club = built(
        tmp_path,
        LEAGUE | {"cup.csv": CUP.replace(",9", ",99"), "open.csv": OPEN + "Open,2025-05-01,2,Elm,x,Fir,1"},
        skip_invalid=True,
    )
    assert club.query("SELECT event_name, code, row FROM held ORDER BY ALL").rows() == [
        ("Cup", "op_too_high", 4),
        ("Open", "bad_op", 2),
        ("Open", "bad_op", 3),
    ]
    assert club.table("games").height == 2


def answered(files, *answers):
    """The data after answering the doubts, in the order in which they were found."""
    doubts = [finding.doubt for finding in ingested(files).doubts]
    rulings = [
        doubt.yes if answer else doubt.no for doubt, answer in zip(doubts, answers, strict=True) if answer is not None
    ]
    return ingested(files | file(with_rulings(None, rulings), "rulings.csv"))


@pytest.mark.parametrize(
    ("answers", "kept"),
    [
        ((True, None), {"Cup": 9}),
        ((None, True), {"Open": 8}),
        ((False, True), {"Open": 8}),
        ((True, True), {"Cup": 9}),
        ((False, False), {"Cup": 9, "Open": 8}),
    ],
)
def test_either_copy_of_an_event_can_be_kept(answers, kept):
    data = answered({"a.csv": CUP, "b.csv": CUP.replace("Cup", "Open").replace(",9", ",8")}, *answers)
    last_games = data.games.filter(round=2).join(data.events, on="event_n")
    assert dict(last_games.select("event_name", "op_2").rows()) == kept
    assert data.held.is_empty()
    assert not any(each.is_sanction for each in data.context.rulings)


def test_a_nickname_with_a_real_name_is_proposed_if_one_player_has_it():
    def proposed(*people):
        return [
            (each.doubt.yes.player, each.doubt.yes.other)
            for each in ingested(seasons(*people)).doubts
            if each.doubt.proposed
        ]

    assert proposed("Kaiser,", "Kaiser (Lucía López),", "Kaiser (Lucía López),") == [("Kaiser (Lucía López)", "Kaiser")]
    assert proposed("Kaiser,A1111", "Kaiser,B2222", "Kaiser (Lucía López),") == []
    assert proposed("Kaiser,", "Kaiser (Lucía López),", "Kaiser (Tom Lee),") == []


def test_an_underscore_in_a_pin_is_punctuation():
    assert "A0001" in ingested(seasons("Ash,A_0001", "Ash,A0001")).players.filter(name="Ash")["id"].item()


def test_one_mistyped_pin_is_one_question():
    data = ingested(seasons("Ashley,A1234", "Ashley,A1234", "Ashley,A1243", "Ashley,", "Ashley,", "Ashlee,"))
    assert sorted(each.code for each in data.doubts) == ["similar_name", "similar_pin"]
    assert data.held.is_empty()


@pytest.mark.parametrize("answer", ["different,B,,,John Smith", "different,B,,,John Smith,A1"])
def test_that_is_not_me_takes_one_row(answer):
    data = ingested(file(f"{PINS}A,2025-03-15,John Smith,A1,7,X,3\nB,2025-04-15,John Smith,,7,Y,3") | ruling(answer))
    assert data.games["id_1"].n_unique() == 2
    assert [each for each in data.problems if each.severity != "note"] == []


def test_a_correction_with_an_error_holds_the_report_that_it_corrects():
    form = "Timestamp,round,Your name,Opponent,Your OP,Opponent OP\n2025-01-10 20:00,1,Ash,Elm,1,2\n"
    form += "2025-01-14 21:40,1,Cedar,Dunn,9,2\n2025-01-14 21:44,1,Cedar,Dunn,2,9o"
    data = ingested({"cup.csv": form, "events.csv": "event,kind\ncup,league"})
    assert data.games["player_1"].to_list() == ["Ash"]


def test_all_games_of_an_event_without_a_season_are_held():
    assert ingested({"cup.csv": CUP.replace("2025", "2062")}).held.height == 3
