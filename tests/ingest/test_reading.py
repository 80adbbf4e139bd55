"""Files, sheets, headers and cells."""

import datetime as dt

import pytest
import sheets
from helpers import CUP, HEADER, error, games, ingested, problems, warning_codes

from its_analytics.ingest.read import limits

ONE = [(1, "name:ash", 7, "name:birch", 3)]
FACTS = {"cup.csv.toml": "date = 2025-03-15"}


def cup(text):
    return {"cup.csv": text} | FACTS


@pytest.mark.parametrize(
    "text",
    [
        "Rd,Home,Home OP,Away,Away OP\n1,Ash,7,Birch,3",
        "round,PlayerA,OPA,PlayerB,OPB\n1,Ash,7.0,Birch,+3",
        "Jornada;J1;PO J1;J2;PO J2\n1ª;Ash;7,0;Birch;3,00",
        "Round #,Player One,Player Two,Player One Score,Player Two Score,Winner\n1,Ash,Birch,7,3,Ash",
        "N° de ronde,Pseudo 1,Points d'objectifs du joueur 1,Pseudo 2,Points d'objectifs du joueur 2\n1,Ash,7,Birch,3",
        "Round,Player,OP,OP,Player\n1,Ash,7,3,Birch",
        "Round,Player 1,OP,vs,Player 2,OP\n1,Ash,7,vs,Birch,3",
        "Round,Opponent,OP,Player,OP\n1,Birch,3,Ash,7",
        "Round,Player,Opponent,OP For,OP Against,Result\n1,Ash,Birch,7,3,W",
        "Round,Player,Opponent,OP For,OP Against\n1,Ash,Birch,7,3\n1,Birch,Ash,3,7",
        "Player,Opponent,Score\nAsh,Birch,7-3\nBirch,Ash,3-7",
        "Ronda,Ganador,Perdedor,Resultado\nR1,Ash,Birch,7 a 3",
        "Round,Player 1,OP 1 (0-10),Player 2,OP 2 (0-10),Notes\n1,Ash,7,Birch,3,close",
        ",Player 1,,Player 2,\nRound,Name,OP,Name,OP\n1,Ash,7,Birch,3",
        ",Round 1,,Round 2,,\nPlayer,Opponent,OP,Opponent,OP,Total OP\nAsh,Birch,7,,,7\nBirch,Ash,3,,,3",
        ",,,,,\n,Spring Cup,,,,\n,Round,Player 1,OP 1,Player 2,OP 2\n,,,,,\n,1,Ash,7,Birch,3\n,Total,,7,,3",
        "round,player_1,op_1,player_2,op_2\nROUND,Player_1,op_1,player_2,op_2\n 1 , Ash ,7,\u00a0Birch,3\n,TOTAL,7,,3",
        "round,player_1,op_1,player_2,op_2\n1E+00,Ash,7.00E+00,Birch,3E+00",
        "round|player_1|op_1|player_2|op_2\n1|Ash|7|Birch|3",
    ],
)
def test_spellings_of_layouts(text):
    assert games(cup(text)) == ONE
    assert warning_codes(cup(text)) == []


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Player 1,Points 1,Player 2,Points 2\nAsh,7,Birch,3", ['"Points 1"', "OP, TP, VP", "aliases.csv"]),
        ("Turn,Player 1,OP 1,Player 2,OP 2\n1,Ash,7,Birch,3", ['"Turn"', "round or first_turn"]),
        ("Player 1,OP 1,PO 1,Player 2,OP 2\nAsh,7,7,Birch,3", ['"OP 1" and "PO 1"']),
        ("Player 1,Player 2,Faction,OP 1,OP 2\nAsh,Birch,Nomads,7,3", ["either player's faction"]),
        ("Round,Player,Opponent,OP,Points\n1,Ash,Birch,7,5\n1,Birch,Ash,3,0", ["too small to be army points"]),
        ("Player 1,Player 2,VP 1,VP 2\nAsh,Birch,7,3", ["OP"]),
        ("Ash,7,Birch,3\nCedar,1,Dunn,2", ["No header"]),
        ("Winner,Loser,Score\nAsh,Birch,3-7", ["row 2", "marked as the winner"]),
        ("Joueur 1;Joueur 2;PO 1;PO 2;Gagnant\nLéa;Max;3;5;Lea", ["marked as the winner"]),
        ("Player,Opponent,Result,Score\nAsh,Birch,Loss,6-4", ["marked as the winner"]),
        ("Round,Player,Opponent,W/L,OP\n1,Ash,Birch,,3\n1,Birch,Ash,L,7", ["marked as the winner"]),
        ("Round,Table,Player,OP\n1,1,Ash,7\n1,,Birch,3", ["table does not tell"]),
        ("Round,Player,Opponent,Score\n1,Ash,Birch,7-3\n1,Birch,Ash,4-7", ["row 2", "row 3"]),
        ("Round,Player,Opponent,OP\n1,Ash,Birch,7\n1,Birch,Cedar,3", ["only one OP"]),
        ("player_1,op_1,player_2,op_2\nAsh,7,Birch,3,5", ["more cells"]),
        ('player_1,op_1,player_2,op_2\n"Ash,7,Birch,3\nCedar,1,Dunn,2\n', ["quotation mark"]),
        ("player_1,op_1,player_2,op_2\nAsh,7.5,Birch,-3", ['"7.5"', '"-3"']),
        ("player_1,op_1,player_2,op_2,vp_1,vp_2\nAsh,7,Birch,3,1.000,0", ["1 or 1000"]),
        ("player_1,op_1,player_2,op_2\nAsh,7,-,", ["BYE"]),
        ("player_1,op_1,player_2,op_2,forfeit\nAsh,7,Birch,3,yes", ['"yes" is neither player']),
        ("round,player_1,op_1,player_2,op_2\nPools,Ash,7,Birch,3", ['"Pools"', "aliases.csv"]),
        ("Round,Player,OP\n1,Ash,7\n1,Birch,3", ["opponent"]),
    ],
)
def test_refusals_name_their_cause(text, names):
    message = error(cup(text))
    assert [name for name in names if name not in message] == []


def test_aliases_extend_every_vocabulary():
    aliases = "Tipo;Alias;Nombre\ncolumn;Spieler;player\ncolumn;Punkte;op\ncolumn;Turn;ignore\nround;Finale;3\n"
    aliases += "faction;Blue;PanO\nscenario;Vorräte;Supplies\nbye;Freilos;\nplayer;Ashy;Ash\n"
    text = "round,Turn,scenario,Spieler 1,faction_1,Punkte 1,Spieler 2,Punkte 2\n"
    text += "Finale,x,vorrate,Ashy,blue,7,Birch,3\nFinale,x,Supplies,Cedar,vHaqq,,Freilos,\n"
    assert games(cup(text) | {"aliases.csv": aliases}, "round", "scenario", "id_1", "faction_1", "is_bye") == [
        (3, "Supplies", "name:ash", "PanOceania", False),
        (3, "Supplies", "name:cedar", "Haqqislam", True),
    ]


@pytest.mark.parametrize(
    ("date", "written", "name"),
    [
        ("2016-05-01", "JSA", "Japanese Sectorial Army"),
        ("2020-01-01", "jsa", "Japanese Secessionist Army"),
        ("2024-12-16", "JSA", "Japanese Secessionist Army"),
        ("2024-12-17", "JSA", "JSA"),
        ("2024-12-17", "Japanese Secessionist Army", "JSA"),
        ("2016-05-01", "1102", "Shindenbutai"),
        ("2025-01-01", "Vanilla Yu Jing", "Yu Jing"),
    ],
)
def test_the_edition_settles_a_faction(date, written, name):
    text = f"date,player_1,faction_1,op_1,player_2,op_2\n{date},Ash,{written},7,Birch,3"
    assert games({"cup.csv": text}, "faction_1") == [(name,)]


def test_an_unknown_faction_is_kept_with_one_warning():
    text = "player_1,faction_1,op_1,player_2,faction_2,op_2\nAsh,Nomds,7,Birch,NOMDS,3\nAsh,Nomds,7,Cedar,,3"
    (warning,) = problems(ingested(cup(text)), "warning")
    assert '"Nomds"' in warning.message
    assert '"Nomads"' in warning.message
    assert games(cup(text), "faction_1", "faction_2") == [("Nomds", "Nomds"), ("Nomds", None)]


def dated(*dates):
    return HEADER + "".join(f"E{n},{date},1,Ash,7,Birch,3\n" for n, date in enumerate(dates))


def test_one_plain_date_settles_its_own_file_only():
    assert games({"a.csv": dated("03/04/2025", "25/04/2025")}, "date")[0] == (dt.date(2025, 4, 3),)
    assert games({"a.csv": dated("03/04/2025", "04/25/2025")}, "date")[0] == (dt.date(2025, 3, 4),)
    message = error({"a.csv": dated("03/04/2025"), "b.csv": dated("25/04/2025")})
    assert all(part in message for part in ("2025-04-03", "2025-03-04", "date_order"))
    assert games({"a.csv": dated("03/04/2025"), "settings.toml": 'date_order = "mdy"'}, "date") == [
        (dt.date(2025, 3, 4),)
    ]
    assert "month first" in error({"a.csv": dated("04/25/2025", "25/04/2025")})


@pytest.mark.parametrize("text", ["2025-02-30", "15 March", "15-16 March 2025", "2025", "soon", "31/31/2025"])
def test_not_a_date(text):
    assert f'"{text}" is not a date' in error({"a.csv": dated(text)})


def test_values_written_once_per_block_fill_down():
    text = "event,date,round,scenario,player_1,op_1,player_2,op_2\nCup,2025-03-15,1,Supplies,A,1,B,2\n,,,,C,1,D,2\n"
    text += ",,2,Frontline,A,1,C,2\n,,,,B,1,D,2\n,2025-03-16,3,Mindwipe,A,1,D,2\n"
    assert games({"a.csv": text}, "round", "scenario") == [(1, "Supplies")] * 2 + [(2, "Frontline")] * 2 + [
        (3, "Mindwipe")
    ]
    assert ingested({"a.csv": text}).events["event_name"].to_list() == ["Cup"]


def test_other_blanks_stay_missing():
    text = (
        "round,scenario,player_1,op_1,player_2,op_2\n1,Supplies,A,1,B,2\n1,,C,1,D,2\n2,,A,1,C,2\n2,Frontline,B,1,D,2\n"
    )
    assert games(cup(text), "scenario") == [("Supplies",), (None,), (None,), ("Frontline",)]


def test_merged_cells_fill_down():
    grid = [
        ["date", "player_1", "op_1", "player_2", "op_2"],
        ["2025-03-15", "Ash", 7, "Birch", 3],
        [None, None, 1, "Cedar", 2],
    ]
    for name, content in (
        ("a.xlsx", sheets.xlsx({"S": grid}, ["B2:B3"])),
        ("a.ods", sheets.ods({"S": grid}, {(1, 1): 2})),
    ):
        assert games({name: content}, "id_1", "id_2") == [("name:ash", "name:birch"), ("name:ash", "name:cedar")]


def test_a_standings_sheet_is_only_checked():
    played = [line.split(",") for line in CUP.splitlines()]
    table = [["Pos", "Name", "TP", "OP"], [1, "Cedar", 8, 14], [2, "Ash", 6, 9]]
    data = ingested({"book.xlsx": sheets.xlsx({"Standings": table, "Games": played, "Notes": [["Bring terrain"]]})})
    (warning,) = problems(data, "warning")
    assert (warning.sheet, warning.row) == ("Standings", 3)
    assert "TP 6, but the games give 5" in warning.message
    assert (data.games.height, data.placings.height) == (3, 0)


def test_rows_are_numbered_as_a_spreadsheet_does():
    text = 'sep=;\nTitle\n\nplayer_1;op_1;player_2;op_2;note\nAsh;7;Birch;3;"two\nlines"\nAsh;x;Cedar;3;\n'
    assert [problem.row for problem in problems(ingested(cup(text)))] == [5]


def test_our_own_apostrophe_comes_off():
    text = "player_1,op_1,player_2,op_2\n'=1+1,7,'t Hooft,3\n''=x,7,'@me,3"
    assert sorted(ingested(cup(text)).players["name"]) == ["'=x", "'t Hooft", "=1+1", "@me"]


def test_nested_json():
    text = (
        '{"event": "Cup", "date": "2025-03-15", "rounds": [{"round": '
        '1, "games": [{"player_1": {"name": "Ash", "op": 7}, '
    )
    assert games({"a.json": text + '"player_2": {"name": "Birch", "op": 3}}]}]}'}) == ONE


BOOK = sheets.xlsx({"S": [line.split(",") for line in CUP.splitlines()]})
HOSTILE = {
    "cut.xlsx": (BOOK[:-200], "damaged or cut off"),
    "book.csv": (BOOK, "xlsx or ods workbook"),
    "text.xlsx": (CUP, "it is text"),
    "locked.xlsx": (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    "noise.csv": (bytes(range(256)) * 4, "binary"),
    "mixed.csv": (CUP.encode() + "é".encode() + "é".encode("cp1252"), "mixes"),
    "mac.csv": (CUP.replace("Ash", "Muñoz").encode("mac_roman"), "encoding"),
    "cut.parquet": (b"PAR1 and no more", "damaged"),
    "cut.json": ('[{"player_1": "Ash"', "cut off"),
    "deep.json": ("[" * 100_000, "levels of nesting"),
    "twice.json": ('[{"op_1": 1, "op_1": 2}]', "twice"),
    "long.csv": (CUP + "x" * 20_000, "characters in one cell"),
    "wide.csv": ("x," * 2000 + "\n" + CUP, "columns"),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_unreadable_files_get_a_message(name):
    content, cause = HOSTILE[name]
    message = error({name: content})
    assert name in message
    assert cause in message


@pytest.mark.parametrize(
    ("limit", "name", "content"),
    [("MAX_UNPACKED_BYTES", "a.xlsx", BOOK), ("MAX_ROWS", "a.csv", CUP * 20)],
    ids=["bytes", "rows"],
)
def test_limits(limit, name, content, monkeypatch):
    monkeypatch.setattr(limits, limit, 10)
    assert "over the limit of 10." in error({name: content})


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Player 1,Player 2,Goal pts 1,Score 1,Score 2\nAsh,Birch,7,5,0", "unused_score"),
        ("player_1,op_1,player_2,op_2\nAsh,10,Ghost,0", "maybe_bye"),
        ("round,player_1,op_1,player_2,op_2\n1,Al (Nomads),7,Bo,3\n2,Al,7,Bo,3", "similar_name"),
    ],
)
def test_a_doubtful_reading_is_pointed_out(text, code):
    assert warning_codes(cup(text)) == [code]


def test_places_as_people_write_them():
    text = "date,rounds,place,player\n" + "".join(
        f"2025-03-15,3,{n},P{i}\n" for i, n in enumerate(["1st", "²", "=3", "3º"])
    )
    assert ingested({"a.csv": text}).placings["place"].to_list() == [1, 2, 3, 3]
