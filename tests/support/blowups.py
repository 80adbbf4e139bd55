"""Small files that decode to something huge, each with the games that it holds; None if it must be refused."""

import io
import json
import string

import pyarrow as pa
import pyarrow.parquet as pq
import sheets

HEADER = ["date", "player_1", "op_1", "player_2", "op_2"]
GAME = ["2025-03-15", "Ash", 7, "Birch", 3]
LONG = "x" * 9000


def wide_csv(filler, lines=300_000):
    header = ",".join([*HEADER, *(f"c{n}" for n in range(992))])
    return f"{header}\n{','.join(map(str, GAME))}\n" + f"{filler}\n" * lines


def parquet(rows=400_000):
    """One game, and a long text in every row of one column."""
    cells = {name: pa.array([str(cell)] + [None] * (rows - 1)) for name, cell in zip(HEADER, GAME, strict=True)}
    cells["notes"] = pa.DictionaryArray.from_arrays(pa.array([0] * rows, pa.int32()), [LONG])
    pq.write_table(pa.table(cells), data := io.BytesIO(), compression="zstd", store_schema=False)
    return data.getvalue()


def inherited(rows=20_000):
    padding = [{"referee": "a" * 14}] * (rows - 1)
    return json.dumps({"notes": LONG, "games": [dict(zip(HEADER, GAME, strict=True)), *padding]})


def far_cells(text, place, count=1):
    book = {"Games": [HEADER, GAME]} | {f"S{n}": [["Notes"]] for n in range(count - 1)}
    row = place.lstrip(string.ascii_uppercase)
    cell = f'<row r="{row}"><c r="{place}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c></row>'
    end = b"</sheetData>"
    return sheets.rezipped(sheets.xlsx(book), lambda xml: xml.replace(end, cell.encode() + end))


def far_ods_cell(rows='<table:table-row table:number-rows-repeated="1048000"/>', text="x", repeats=1):
    cell = f'<table:table-cell table:number-columns-repeated="{repeats}"><text:p>{text}</text:p></table:table-cell>'
    far = f'{rows}<table:table-row><table:table-cell table:number-columns-repeated="16000"/>{cell}</table:table-row>'
    end = b"</table:table>"
    return sheets.rezipped(sheets.ods({"S": [HEADER, GAME]}), lambda xml: xml.replace(end, far.encode() + end))


def shared_text():
    import xlsxwriter

    with xlsxwriter.Workbook(data := io.BytesIO(), {"in_memory": True}) as book:
        book.add_worksheet().write_column(0, 0, [LONG] * 30_000)
    return data.getvalue()


def packed_spaces():
    end = b"</sheetData>"
    return sheets.rezipped(sheets.xlsx({"S": [HEADER, GAME]}), lambda xml: xml.replace(end, b" " * 40_000_000 + end))


def unplaced_cells():
    """Cells need not say where they are."""
    rows = b"<row>" + b"<c><v>1</v></c>" * 16_000 + b'</row><row r="1000000"><c><v>1</v></c></row></sheetData>'
    return sheets.rezipped(sheets.xlsx({"S": [HEADER, GAME]}), lambda xml: xml.replace(b"</sheetData>", rows))


def countries(count=20_000):
    rows = "".join(f"P{n},Atlantis {n}\n" for n in range(count))
    return {"players.csv": f"name,country\n{rows}", "a.csv": wide_csv("", lines=0)}


BLOWUPS = {
    "a CSV of 997 columns and 300,000 blank lines": (lambda: {"a.csv": wide_csv("")}, 1),
    "the same with lines of one separator": (lambda: {"a.csv": wide_csv(",")}, 1),
    "Parquet with one long text in every row": (lambda: {"a.parquet": parquet()}, None),
    "JSON whose rows inherit a long text": (lambda: {"a.json": inherited()}, None),
    "a sheet with a word in I1048576": (lambda: {"a.xlsx": far_cells("x", "I1048576")}, 1),
    "a sheet with a word in XFD1048576": (lambda: {"a.xlsx": far_cells("x", "XFD1048576")}, None),
    "20 sheets with a space in E1048576": (lambda: {"a.xlsx": far_cells(" ", "E1048576", count=20)}, None),
    "a sheet with a wide row and a far one": (lambda: {"a.xlsx": unplaced_cells()}, None),
    "a workbook with 40 MB of spaces": (lambda: {"a.xlsx": packed_spaces()}, None),
    "a workbook with one long text in 30,000 cells": (lambda: {"a.xlsx": shared_text()}, None),
    "ods with a far cell": (lambda: {"a.ods": far_ods_cell()}, 1),
    "ods with a long text repeated": (lambda: {"a.ods": far_ods_cell(text=LONG, repeats=10**6)}, None),
    "20,000 unknown countries": (countries, 1),
}
