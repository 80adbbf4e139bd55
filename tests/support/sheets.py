"""Writes grids of cells in every format, and games in every layout and language."""

import base64
import csv
import datetime as dt
import io
import json
import random
import zipfile

import naive_rules
import polars as pl

WORDS = {
    "en": "Tournament|Date|Round|Mission|Player|Opponent|Army|Objective Points|VP|Winner|Loser|bye|Table",
    "es": (
        "TORNEO|Fecha|Ronda|Escenario|Jugador|Contrincante|Facción|P.O.|"
        "Puntos de victoria|Ganador|Perdedor|Descanso|Mesa"
    ),
    "fr": "Événement|date|Ronde|Scénario|Joueur|Adversaire|Armée|Points d’objectif|PV|Vainqueur|Perdant|Exempt|Table",
}
NAMES = {
    "es": {
        "Nomads": "NOMADAS",
        "Military Orders": "Órdenes Militares",
        "Supplies": "suministros",
        "Frontline": "Línea de Frente",
    },
    "fr": {
        "Nomads": "Nomades",
        "Military Orders": "Ordres militaires",
        "Supplies": "Ravitaillement",
        "Frontline": "Ligne de front",
    },
}
LAYOUTS = (
    "1/2",
    "A/B",
    "P1/P2",
    "blocks",
    "opponent",
    "winner",
    "one cell",
    "per player",
    "by table",
    "per round",
    "sheets",
)
FORMATS = ("csv", "txt", "tsv", "xlsx", "xls", "ods", "json", "jsonl", "parquet")
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "cp1252")
PLAYERS = ["Muñoz", "Zoé", "Null", "007", "O'Neil, Jr.", 'Le "Chef"', "NA", "Total", "Björk; II"]


def spellings_of_date(day, language):
    """Ways to write a day of March 2025."""
    if language == "es":
        return [f"{day}/03/2025", f"sábado, {day} de marzo de 2025", f"{day}-3-25 9:30"]
    if language == "fr":
        return [f"{day}.03.2025", f"{day} mars 2025", f"samedi {day} mars 2025 à 10h00"]
    numeric = [f"2025-03-{day}", f"3/{day}/2025", f"2025-03-{day}T10:30:00Z", str(45716 + day)]
    return [*numeric, f"March {day}th, 2025", f"{day}-Mar-25", dt.date(2025, 3, day)]


def random_games(rng, event="Copa Ría"):
    games = naive_rules.random_event(rng, event, "2025-03-15", PLAYERS, forfeits=False)
    army = {player: rng.choice(["Nomads", "Military Orders", "Tohaa"]) for player in PLAYERS}
    for game in games:
        game |= {f"faction_{side}": army.get(game[f"player_{side}"]) for side in (1, 2)}
        game |= {f"vp_{side}": game[f"vp_{side}"] or (None if game["op_1"] is None else 0) for side in (1, 2)}
        game["scenario"] = ["Supplies", "Frontline", "Mindwipe"][game["round"] % 3]
    return games


def lay_out(games, layout, language, rng, day_of_march=15):
    """Sheets by name, each a grid whose first row is the header."""
    event, date, rnd, scenario, player, opponent, faction, op, vp, winner, loser, bye, table = WORDS[language].split(
        "|"
    )
    day, label = rng.choice(spellings_of_date(day_of_march, language)), rng.choice(["{}", "R{}", rnd + " {}"])

    def said(name):
        return bye if name == "BYE" else NAMES.get(language, {}).get(name, name)

    def shared(game):
        return [game["event"], day, label.format(game["round"]), said(game["scenario"])]

    def side(game, n):
        return [said(game[f"player_{n}"]), said(game[f"faction_{n}"]), game[f"op_{n}"], game[f"vp_{n}"]]

    common, block = [event, date, rnd, scenario], [player, faction, op, vp]
    halves = [(game, n) for game in games for n in (1, 2) if game[f"player_{n}"] != "BYE"]
    if layout == "sheets":
        return {
            f"{rnd} {number}": [[event, date, scenario, *block, *block]]
            + [[g["event"], day, said(g["scenario"]), *side(g, 1), *side(g, 2)] for g in games if g["round"] == number]
            for number in sorted({game["round"] for game in games})
        }
    if layout == "per player":
        grid = [[*common, *block, opponent]] + [[*shared(g), *side(g, n), side(g, 3 - n)[0]] for g, n in halves]
    elif layout == "by table":
        grid = [[*common, *block, table]]
        grid += [[*shared(g), *side(g, n), bye if g["player_2"] == "BYE" else games.index(g) + 1] for g, n in halves]
    elif layout == "per round":
        rounds = sorted({game["round"] for game in games})
        form = rng.choice(["R{0} {1}", "{1} " + rnd + " {0}", "{1} {0}"])
        grid = [
            [event, date, player, faction, *(form.format(r, w) for r in rounds for w in (opponent, op, vp, scenario))]
        ]
        for name in dict.fromkeys(g[f"player_{n}"] for g, n in halves):
            own = {g["round"]: (g, n) for g, n in halves if g[f"player_{n}"] == name}
            grid.append([games[0]["event"], day, *side(*next(iter(own.values())))[:2]])
            for g, n in (own.get(r, (None, None)) for r in rounds):
                grid[-1] += [side(g, 3 - n)[0], *side(g, n)[2:], said(g["scenario"])] if g else [None] * 4
    elif layout == "one cell":
        grid = [[*common, f"{player} 1", f"{faction} 1", f"{player} 2", f"{faction} 2", op, vp]]
        for g in games:
            both = [
                None if a is None else f"{a}{rng.choice(['-', ' – ', ':'])}{b}"
                for a, b in zip(side(g, 1)[2:], side(g, 2)[2:], strict=True)
            ]
            grid.append([*shared(g), *side(g, 1)[:2], *side(g, 2)[:2], *both])
    else:
        header = {
            "1/2": [f"{word}_{n}" for n in (1, 2) for word in block],
            "A/B": [f"{word} {n}" for n in "AB" for word in block],
            "P1/P2": [f"P{n} {word}" for n in (1, 2) for word in block],
            "blocks": block * 2,
            "opponent": [*block, opponent, *(f"{word} {opponent}" for word in block[1:])],
            "winner": [text for who in (winner, loser) for text in (who, *(f"{who} {word}" for word in block[1:]))],
        }[layout]
        first = [2 if layout == "winner" and (g["op_2"] or 0) > (g["op_1"] or 0) else 1 for g in games]
        grid = [common + header] + [
            [*shared(g), *side(g, n), *side(g, 3 - n)] for g, n in zip(games, first, strict=True)
        ]
    return {"Sheet1": grid}


def army_code(army_id, slug, points, name="My list", members=((1762, 1, 1),)):
    def number(n):
        return bytes([n]) if n < 128 else (n | 0x8000).to_bytes(2, "big")

    group = number(len(members)) + b"".join(b"\0" + b"".join(map(number, member)) + b"\0" for member in members)
    texts = b"".join(number(len(text.encode())) + text.encode() for text in (slug, name))
    return base64.b64encode(number(army_id) + texts + number(points) + b"\x01\x01\x01\x00" + group).decode()


def manager_file(games):
    """The games of one event on 15 March 2025, in the shape that we expect of the official manager's file."""
    names = sorted({game[f"player_{n}"] for game in games for n in (1, 2)} - {"BYE"})
    rounds = {}
    for game in games:
        each = rounds.setdefault(game["round"], {"round": game["scenario"], "bye": "", "matches": []})
        if game["player_2"] == "BYE":
            each["bye"] = f"id {game['player_1']}"
            continue
        points = {n: [{"code": code, "value": game[f"{code.lower()}_{n}"]} for code in ("VP", "OP")] for n in (1, 2)}
        sides = {f"player{n}": {"identityId": f"id {game[f'player_{n}']}", "points": points[n]} for n in (1, 2)}
        each["matches"].append(sides)
    players = [
        {"identityId": f"id {name}", "nick": name, "pin": f"A{n:04}", "lists": {"faction": "501", "codes": []}}
        for n, name in enumerate(names, 1)
    ]
    return {"name": "Copa Ría", "date": 1742029200000, "tier": 300, "rounds": [*rounds.values()], "playerList": players}


def manager_json(**keys):
    return json.dumps(manager_file(random_games(random.Random(1))) | keys)


def xlsx(sheets, merges=(), hidden=()):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, grid in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in grid:
            sheet.append(row)
        for merge in merges:
            sheet.merge_cells(merge)
    book.save(data := io.BytesIO())
    return data.getvalue()


def xls(sheets):
    import xlwt

    book, day = xlwt.Workbook(), xlwt.easyxf(num_format_str="dd/mm/yyyy")
    for name, grid in sheets.items():
        sheet = book.add_sheet(name)
        for r, row in enumerate(grid):
            for c, cell in enumerate(row):
                sheet.write(r, c, cell, day if isinstance(cell, dt.date) else xlwt.Style.default_style)
    book.save(data := io.BytesIO())
    return data.getvalue()


def ods(sheets, spans=None):
    from odf import opendocument, table, text

    book = opendocument.OpenDocumentSpreadsheet()
    for name, grid in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for r, row in enumerate(grid):
            sheet.addElement(line := table.TableRow())
            for c, value in enumerate(row):
                kind = {
                    int: {"valuetype": "float", "value": value},
                    dt.date: {"valuetype": "date", "datevalue": str(value)},
                }
                about = {} if value is None else kind.get(type(value), {"valuetype": "string"})
                line.addElement(cell := table.TableCell(**about, numberrowsspanned=(spans or {}).get((r, c), 1)))
                if value is not None:
                    cell.addElement(text.P(text=str(value)))
    book.save(data := io.BytesIO())
    return data.getvalue()


def save(sheets, extension, encoding, rng):
    """The file's bytes, or None where the format cannot hold the layout."""
    if extension in ("xlsx", "xls", "ods"):
        title = rng.choice([[], [["Spring results"], []]])
        return {"xlsx": xlsx, "xls": xls, "ods": ods}[extension]({name: title + grid for name, grid in sheets.items()})
    if extension in ("csv", "txt", "tsv"):
        separator = "\t" if extension == "tsv" else rng.choice(",;\t")
        text = io.StringIO()
        text.write(rng.choice(["", "", f"sep={separator}\r\n", "Results, as of today\n\n"]))
        writer = csv.writer(
            text, delimiter=separator, lineterminator=rng.choice(["\n", "\r\n", "\r"]), quoting=rng.choice([0, 1])
        )
        for name, grid in sheets.items():
            writer.writerows([[name], *grid, []] if len(sheets) > 1 or name != "Sheet1" else grid)
        return text.getvalue().encode(encoding)
    header, *grid = next(iter(sheets.values()))
    if len(set(header)) < len(header):
        return None
    records = [dict(zip(header, row, strict=True)) for row in grid]
    if extension == "parquet":
        pl.DataFrame(records, strict=False, infer_schema_length=None).write_parquet(data := io.BytesIO())
        return data.getvalue()
    documents = [records] if extension == "json" else records
    return "\n".join(json.dumps(each, default=str, ensure_ascii=False) for each in documents).encode(encoding)


def rezipped(content, change):
    source, out = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, change(source.read(name)))
    return out.getvalue()
