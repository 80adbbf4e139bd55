"""Files, sheets, headers and cells."""

import datetime as dt

import pytest
import sheets
from helpers import CUP, HEADER, error, games, ingested, problems, warning_codes

from its_analytics.ingest.parse.dates import readings
from its_analytics.ingest.parse.times import seconds_of_day
from its_analytics.ingest.read import limits
from its_analytics.ingest.read.encoding import decode
from its_analytics.ingest.read.files import facts_file, in_memory
from its_analytics.ingest.read.formats import read_keys, read_sheets
from its_analytics.ingest.read.sheet import CELL

ONE = [(1, "name:ash", 7, "name:birch", 3)]
FACTS = {"cup.csv.toml": "date = 2025-03-15"}


def cup(text):
    return {"cup.csv": text} | FACTS


def each_on_its_own_day(texts):
    """Files 1.csv, 2.csv and so on, dated on that day of March, so that one ingest reads them as separate events."""
    files = {}
    for day, text in enumerate(texts, 1):
        files |= {f"{day}.csv": text, f"{day}.csv.toml": f'event = "Cup {day}"\ndate = 2025-03-{day:02}'}
    return files


SPELLINGS = [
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
]


def test_spellings_of_layouts():
    data = ingested(each_on_its_own_day(SPELLINGS))
    assert problems(data) + problems(data, "warning") == []
    assert data.games.select("round", "id_1", "op_1", "id_2", "op_2").rows() == ONE * len(SPELLINGS)


REFUSALS = [
    ("Player 1,Points 1,Player 2,Points 2\nAsh,7,Birch,3", ['"Points 1"', "OP, TP, VP", "aliases.csv"]),
    ("Turn,Player 1,OP 1,Player 2,OP 2\n1,Ash,7,Birch,3", ['"Turn"', "round or first_turn"]),
    ("Player 1,OP 1,PO 1,Player 2,OP 2\nAsh,7,7,Birch,3", ['"OP 1" and "PO 1"']),
    ("Player 1,Player 2,Faction,OP 1,OP 2\nAsh,Birch,Nomads,7,3", ["either player's faction"]),
    ("Round,Player,Opponent,OP,Points\n1,Ash,Birch,7,5\n1,Birch,Ash,3,0", ["too small to be army points"]),
    ("Player 1,Player 2,VP 1,VP 2\nAsh,Birch,7,3", ["OP"]),
    ("Ash,7,Birch,3\nCedar,1,Dunn,2", ["found no header"]),
    ("Round,Table,Player,OP\n1,1,Ash,7\n1,,Birch,3", ["cannot tell from the table number"]),
    ("Round,Player,Opponent,Score\n1,Ash,Birch,7-3\n1,Birch,Ash,4-7", ["row 2", "row 3"]),
    ("Round,Player,Opponent,OP\n1,Ash,Birch,7\n1,Birch,Cedar,3", ["only one OP"]),
    ("player_1,op_1,player_2,op_2\nAsh,7,Birch,3,5", ["more cells"]),
    ('player_1,op_1,player_2,op_2\n"Ash,7,Birch,3\nCedar,1,Dunn,2\n', ["quotation mark"]),
    ("player_1,op_1,player_2,op_2\nAsh,7.5,Birch,-3", ['"7.5"', '"-3"']),
    ("player_1,op_1,player_2,op_2,vp_1,vp_2\nAsh,7,Birch,3,1.000,0", ["1 or 1000"]),
    ("player_1,op_1,player_2,op_2\nAsh,7,-,", ["BYE"]),
    (
        "player_1,op_1,player_2,op_2,forfeit\nAsh,7,Birch,3,yes",
        ['"yes" under forfeit names neither of the two players'],
    ),
    ("round,player_1,op_1,player_2,op_2\nPools,Ash,7,Birch,3", ['"Pools"', "aliases.csv"]),
    ("Round,Player,OP\n1,Ash,7\n1,Birch,3", ["opponent"]),
]


def test_refusals_name_their_cause():
    errors = problems(ingested(each_on_its_own_day(text for text, _ in REFUSALS)))
    for day, (text, names) in enumerate(REFUSALS, 1):
        message = " ".join(str(problem) for problem in errors if problem.file == f"{day}.csv")
        assert [name for name in names if name not in message] == [], (text, message)


def test_aliases_extend_every_vocabulary():
    aliases = "Tipo;Alias;Nombre\ncolumn;Spieler;player\ncolumn;Punkte;op\ncolumn;Turn;ignore\nround;Schluss;3\n"
    aliases += "faction;Blue;PanO\nscenario;Vorräte;Supplies\nbye;Freilos;\nplayer;Ashy;Ash\n"
    text = "round,Turn,scenario,Spieler 1,faction_1,Punkte 1,Spieler 2,Punkte 2\n"
    text += "Schluss,x,vorrate,Ashy,blue,7,Birch,3\nSchluss,x,Supplies,Cedar,vHaqq,,Freilos,\n"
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


def test_a_date_or_time_that_we_do_not_understand_is_an_error():
    texts = ["2025-02-30", "15 March", "March 2025", "15-16 March 2025", "2025", "soon", "31/31/2025", "yesterday"]
    texts += ["15 jui 2025", "15 March 10:30", "2025/03/15 9:04:05 午後", "2025-03-15 09:04:05 午後", "9:04:05 e"]
    texts += ["2025. 3. 15 오후 9:04:05", "15.3.2025 klo 21.04.05", "2025-03-15 09:04 em"]
    found = problems(ingested({"a.csv": dated(*texts)}))
    assert {(each.code, each.row, each.value) for each in found} == {
        ("not_a_date", row, text) for row, text in enumerate(texts, 2)
    }


@pytest.mark.parametrize(
    ("text", "month"),
    [
        ("Tues 4th Sept. 2025", 9),
        ("mar. 4 mars 2025", 3),
        ("mar, 4 mar 2025", 3),
        ("4 de setiembre del 2025", 9),
        ("4 AOUT 2025", 8),
        ("4-févr-25", 2),
        ("2025 Dec 4", 12),
        ("mié 04/04/2025", 4),
    ],
)
def test_dates_with_words(text, month):
    assert set(readings(text)) == {dt.date(2025, month, 4)}


def test_times_of_day():
    evening = ["21:04", "9:04 PM", "9:04:00 p. m. CET", "21h04", "21:04 h", "2025-03-15T21:04:00.000+01:00"]
    evening += ["2025/03/15 9:04:00 PM GMT-3", "15/03/2025 21.04.00", "March 15, 2025 at 9:04pm"]
    assert {text: seconds_of_day(text) for text in evening} == dict.fromkeys(evening, 21 * 3600 + 4 * 60)
    assert (seconds_of_day("12 am"), seconds_of_day("12 pm")) == (0, 12 * 3600)
    assert [seconds_of_day(text) for text in ("9:04:05 午後", "오후 9:04:05", "9:04 del mattino")] == [None] * 3


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("ÑÚ_x™€", "utf-8"),
        ("Muñoz", "cp1252"),
        ("Zoé O’Neil", "cp1252"),
        ("Андрей", "cp1251"),
        ("Борис", "utf-16"),
        ("Ash", "utf-16-be"),
        ("李", "utf-16-le"),
    ],
)
def test_encodings(name, encoding):
    text = CUP.replace("Ash", name)
    assert decode(text.encode(encoding)) == (text, encoding)


def test_unicode_goes_before_a_stated_encoding():
    for encoding in ("cp1250", "utf-8", "utf-16"):
        assert decode("name,Paweł".encode(encoding), "cp1250") == ("name,Paweł", encoding)


@pytest.mark.parametrize(
    "text",
    [
        "Spring Cup, 15 March 2025, 300 points\n\na;b;c\nAsh;7;x\n",
        "Spring Cup, Madrid;;\na;b;c\nAsh;7;x\n",
        "a;b, or d;c\nBirch, Jr.;7,0;y\nElm;3,0;y\nAsh;7;x\n",
        'a,b,c\nBirch,3,"one; two; three; four"\nRound 2\nAsh,7,x\n',
        "Results, as of today\na\tb\tc\nBirch\t3\tone|two\nAsh\t7\tx\n",
    ],
)
def test_the_separator_among_others(text):
    [sheet] = read_sheets(in_memory("a.csv", text.encode()))
    assert sheet.text.strip().split("\n")[-1].split(CELL) == ["Ash", "7", "x"]


def test_written_toml_reads_back():
    keys = {"columns": {"player 1": 'Le "Chef"\n\x7f', "año": 2}, "event": "Ría\\", "blank_is_bye": True}
    assert read_keys(facts_file("a.csv", keys)) == keys


def test_every_wrong_key_is_named():
    files = {"a.csv": CUP, "a.csv.toml": 'first_row = true\nencoding = "rot13"\ncolour = 1\nk = 32'}
    files["settings.toml"] = 'date_order = " DMY"\nkeep = [" "]\n[site]\nlanguage = "Español"\nlogo = 1'
    named = sorted(problem.value for problem in problems(ingested(files)))
    assert named == ["colour", "encoding", "first_row", "keep", "site.logo"]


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
    assert "TP 6, but from the games we calculate 5" in warning.message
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


def with_password(xls):
    """Puts the record FilePass, for RC4, after the first record of the workbook, as Excel does."""
    after_first = xls.index(b"\x09\x08\x10\x00") + 20
    record = b"\x2f\x00\x36\x00" + b"\x01\x00" * 3 + bytes(range(48))
    return xls[:after_first] + record + xls[after_first + len(record) :]


BOOK = sheets.xlsx({"S": [line.split(",") for line in CUP.splitlines()]})
HOSTILE = {
    "cut.xlsx": (BOOK[:-200], "damaged or incomplete"),
    "book.csv": (BOOK, "xlsx or ods workbook"),
    "text.xlsx": (CUP, "is really plain text"),
    "locked.xlsx": (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    "locked.xls": (with_password(sheets.xls({"S": [["x"]]})), "The workbook is encrypted"),
    "noise.csv": (bytes(range(256)) * 4, "binary"),
    "mixed.csv": (CUP.encode() + "é".encode() + "é".encode("cp1252"), "mixes"),
    "zeros.csv": (CUP.encode() + bytes(100), "binary"),
    "cut.parquet": (b"PAR1 and no more", "damaged"),
    "cut.json": ('[{"player_1": "Ash"', "cut off"),
    "deep.json": ("[" * 100_000, "levels of nesting"),
    "twice.json": ('[{"op_1": 1, "op_1": 2}]', "twice"),
    "long.csv": (CUP + "x" * 20_000, "characters in one cell"),
    "wide.csv": ("x," * 2000 + "\n" + CUP, "columns"),
}


def test_unreadable_files_get_a_message():
    data = ingested({name: content for name, (content, _) in HOSTILE.items()})
    messages = {problem.file: problem.message for problem in problems(data) if problem.code == "unreadable"}
    assert {
        name: messages.get(name) for name, (_, cause) in HOSTILE.items() if cause not in messages.get(name, "")
    } == {}


@pytest.mark.parametrize(
    ("limit", "name", "content"),
    [("MAX_UNPACKED_BYTES", "a.xlsx", BOOK), ("MAX_ROWS", "a.csv", CUP * 20)],
    ids=["bytes", "rows"],
)
def test_limits(limit, name, content, monkeypatch):
    monkeypatch.setattr(limits, limit, 10)
    assert "our limit is 10." in error({name: content})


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
