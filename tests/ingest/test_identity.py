"""Which rows are one player, one event and one game."""

from collections import Counter

from helpers import CUP, HEADER, all_tables, built, error, games, ingested, its, problems, warning_codes

PINS = "event,date,round,player_1,pin_1,op_1,player_2,pin_2,op_2\n"
BARE = "date,player_1,op_1,player_2,op_2\n"


def players(files):
    data = ingested(files)
    assert not problems(data)
    return dict(data.players.select("id", "name").rows())


def events(files, *columns):
    data = ingested(files)
    assert not problems(data)
    return sorted(data.events.select(columns or "event_name").rows())


def test_a_new_nickname_is_the_same_player():
    text = (
        PINS + "A,2025-03-15,1,Old,A1,7,Birch,,3\nB,2025-04-15,1,New,a1,7,BIRCH ,,3\nC,2025-01-15,1,old,,7,Birch,,3\n"
    )
    assert players({"a.csv": text}) == {"A1": "New", "name:birch": "Birch"}


def test_two_people_with_one_name_stay_two():
    text = PINS + "A,2025-03-15,1,Alex,A1,7,B,,3\nA,2025-03-15,2,Alex,,7,B,,3\nB,2025-04-15,1,Alex,A2,7,B,,3\n"
    assert games({"a.csv": text}, "id_1") == [("A1",), ("A1",), ("A2",)]
    later = {"a.csv": text + "C,2025-05-15,1,alex,,7,B,,3\n"}
    assert "similar_pin" in warning_codes(later)
    assert games(later | {"aliases.csv": "kind,alias,name\nplayer,Alex,A2"}, "id_1") == [
        ("A1",),
        ("A1",),
        ("A2",),
        ("A2",),
    ]


def test_a_placeholder_is_no_pin():
    assert len(players({"a.csv": PINS + "A,2025-03-15,1,Ash,N/A,7,Birch,n/a,3\n"})) == 2


def test_near_names_are_suggested_never_merged():
    files = {"a.csv": CUP + "Cup,2025-03-15,3,Cedra,1,Birch,2\n"}
    assert warning_codes(files) == ["similar_name"]
    assert len(players(files)) == 5
    assert warning_codes({"a.csv": CUP + "Cup,2025-03-15,2,Cedra,1,Birch,2\n"}) == []  # they sat in one round


def test_a_circle_of_aliases_is_named_once_but_a_chain_or_a_mended_spelling_is_not():
    rows = ["player,Ashy,Cinders", "player,Cinders,Ember", "player,ember,CINDERS", "player,BIRCH,Birch"]
    rows += ["faction,Blue,Azul", "faction,Azul,PanOceania"]
    [circle] = problems(ingested({"a.csv": CUP, "aliases.csv": "\n".join(["kind,alias,name", *rows])}), "warning")
    assert (circle.code, circle.row, "Ashy" in circle.message) == ("alias_circle", 3, False)
    assert "Cinders" in circle.message and "ember" in circle.message


def test_an_anonymous_player_reaches_nothing(tmp_path):
    text = (
        PINS.replace("\n", ",tp_1\n")
        + "Cup,2025-03-15,1,Zoltán,X9917,7,Birch,,3,1\nCup,2025-03-15,2,Oldnick,X9917,,Birch,,,\n"
    )
    text += (
        "Open,2025-04-15,1,ZOLTAN,,7,Birch,,3,\nOpen,2025-04-15,2,Zoltam,,7,Birch,,3,\n"
        "Bad,2025-05-15,1,zoltan,,1,Zoltan,,1,\n"
    )
    built(tmp_path, {"zoltan_games.csv": text}, skip_invalid=True)
    workspace = built(tmp_path, {"players.csv": "PIN,Name,Anonymous\nX9917,Zoltán,yes"}, skip_invalid=True)
    assert workspace.query("SELECT player_name, games FROM rankings WHERE player_id = 'anonymous-1'").rows() == [
        ("Anonymous 1", 2)
    ]
    assert workspace.table("problems").height > 3
    assert its(tmp_path, "export", "--out", tmp_path / "out").status == 0
    texts = [
        str(all_tables(tmp_path)),
        its(tmp_path, "diff").out,
        *(path.read_text("utf-8") for path in (tmp_path / "out").iterdir()),
    ]
    for secret in ("zoltán", "zoltan", "x9917", "oldnick"):
        assert secret not in " ".join(texts).lower()


def test_a_copy_with_swapped_sides_counts_once_and_adds_what_it_knows():
    copy = "event,date,round,player_1,op_1,vp_1,player_2,op_2,first_turn\ncup,2025-03-15,1,Birch,3,99,Ash,7,1\n"
    files = {"a.csv": CUP, "copy.csv": copy}
    assert warning_codes(files) == ["duplicate"]
    assert games(files, "id_1", "op_1", "vp_2", "first_turn")[0] == ("name:ash", 7, 99, 2)
    assert len(games(files)) == 3


def test_a_rematch_with_the_same_score_counts_once_it_is_kept():
    twice = BARE + "2025-03-15,Ash,7,Birch,3\n" * 2
    keep = {"rulings.csv": "ruling,event,player,other\nkeep,a,Ash,Birch"}
    assert games({"a.csv": twice}, "round") == [(1,)]
    assert games({"a.csv": twice} | keep, "round") == [(1,), (2,)]
    assert games({"a.csv": twice, "a (1).csv": twice} | keep, "round") == [(1,), (2,)]
    assert len(games({"a.csv": CUP + "Cup,2025-03-15,3,Ash,7,Birch,3\n"})) == 4


def test_a_copy_under_another_stem_is_no_second_event():
    first = "round,player_1,op_1,player_2,op_2\n1,Ash,7,Birch,3\n"
    files = {"Cup.csv": first, "Cup (1).csv": first + "2,Ash,1,Birch,1\n", "events.csv": "event,date\nCup,2025-03-15"}
    assert events(files, "event_name", "rounds") == [("Cup", 2)]
    assert "Cup.csv, row 2" in error(files | {"Cup (1).csv": first.replace("7", "8")})
    assert len(games({"a.csv": CUP, "b.csv": BARE + "2025-03-15,Ash,7,Birch,3\n"})) == 3


def test_a_stem_names_an_event_only_in_its_folder():
    files = {"a/results.csv": BARE + "2025-03-15,Ash,7,Birch,3", "b/results.csv": BARE + "2025-03-15,Cedar,7,Dunn,3"}
    assert len(set(events(files, "event_id"))) == 2


def test_a_played_copy_supersedes_a_pairing():
    blank = HEADER + "Cup,2025-03-15,1,Birch,,Ash,\nCup,2025-03-15,2,Birch,,Dunn,\n"
    assert sorted(warning_codes({"0.csv": blank, "a.csv": CUP})) == ["duplicate", "not_played"]
    assert events({"0.csv": blank, "a.csv": CUP}, "is_final") == [(False,)]


def test_when_one_name_is_two_events():
    # After a first round on 15 March: the date, round and first player of one more game; the kind; and the events.
    cases = [
        ("2025-03-22,2,Ash", "", 1),
        ("2025-03-23,2,Ash", "", 2),
        ("2025-03-16,1,Ash", "", 2),
        ("2025-03-16,1,Elm", "", 1),
        ("2025-08-31,1,Ash", "league", 1),
        ("2025-09-01,2,Ash", "league", 2),
    ]
    text = "kind," + HEADER
    for n, (second, kind, _) in enumerate(cases):
        text += f"{kind},Ría Cup {n},2025-03-15,1,Ash,7,Birch,3\n{kind},RIA  cup {n},{second},7,Fir,3\n"
    data = ingested({"a.csv": text})
    named = {*data.events.select("event_id", "event_name").rows(), *data.held.select("event_id", "event_name").rows()}
    found = Counter(int(name[-1]) for _, name in named)
    assert found == {n: count for n, (_, _, count) in enumerate(cases)}


def test_each_edition_has_its_own_row_of_events_csv():
    listed = "Evento;Fecha;K\nCup;15/03/2025;40\nCup;15/03/2026;27,5\nCup;14/03/2027;10\n"
    files = {"a.csv": CUP, "b.csv": CUP.replace("2025", "2026").replace("Ash", "Elm"), "events.csv": listed}
    assert events(files, "season", "k") == [("16", 40), ("17", 27.5)]
    assert warning_codes(files) == ["event_without_results"]
    assert "could be the event of" in error(files | {"c.csv": "event,player_1,op_1,player_2,op_2\nCup,Elm,1,Fir,2"})


def test_an_event_has_one_value_of_each_fact():
    text = "points," + HEADER + "300,Cup,2025-03-15,1,Ash,7,Birch,3\n"
    assert "events.csv, row 2" in error({"a.csv": text, "events.csv": "event,points\nCup,400"})


def test_missing_rounds_follow_both_players():
    text = BARE + "".join(f"2025-03-15,{one},1,{two},2\n" for one, two in ("AB", "AC", "DE", "CD", "BE"))
    assert sorted(games({"a.csv": text}, "at", "round"), key=lambda row: row[0]) == list(
        zip(range(2, 7), [1, 2, 1, 3, 2], strict=True)
    )
    assert events({"a.csv": text}, "rounds") == [(2,)]


def test_twice_in_a_league_round_is_a_warning():
    text = CUP + "Cup,2025-03-15,2,Ash,2,Dunn,9\n"
    assert warning_codes({"a.csv": text, "events.csv": "event,kind\nCup,Liga"}) == ["twice_in_round"]


def test_op_above_the_maximum():
    scores = [("Ours", 20), ("Ours", 21), ("", 11), ("Supplies", 11)]
    rows = (f"{scenario},2025-03-15,Ash,{op},Birch,3" for scenario, op in scores)
    data = ingested({"a.csv": f"scenario,{BARE}" + "\n".join(rows)})
    assert [(each.code, each.row) for each in problems(data)] == [("op_too_high", row) for row in (3, 4, 5)]
    assert [each.row for each in data.problems if each.code == "house_op"] == [2]


def test_a_file_named_as_a_round_is_pointed_out():
    assert warning_codes({"Ronda 2.csv": BARE + "2025-03-15,Ash,7,Birch,3"}) == ["round_as_event"]
