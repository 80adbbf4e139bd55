"""Cost follows the filled cells that we use. tools/cap_blowups.py measures it; here are the results."""

import pytest
import sheets
from blowups import BLOWUPS, GAME, HEADER, far_cells
from helpers import games, ingested, problems


@pytest.mark.parametrize("name", BLOWUPS)
def test_a_small_file_that_decodes_large_is_read_or_refused(name):
    make, expected = BLOWUPS[name]
    data = ingested(make())
    if expected is None:
        assert ["over the limit" in problem.message for problem in problems(data)] == [True]
    else:
        assert (problems(data), data.games.height) == ([], expected)


def test_rows_keep_their_numbers_when_gaps_are_closed_up():
    [stray] = problems(ingested({"a.xlsx": far_cells("Elm", "B1048576", count=1)}), "warning")
    assert (stray.code, stray.row) == ("stray_cell", 1_048_576)


def test_merged_cells_fill_down_beside_a_far_cell():
    book = sheets.xlsx({"S": [[], [None, *HEADER], [None, *GAME], [None, GAME[0], None, 1, "Elm", 2]]}, ["C3:C4"])
    far = b'<row r="900000"><c r="ZZ900000" t="inlineStr"><is><t> </t></is></c></row></sheetData>'
    files = {"a.xlsx": sheets.rezipped(book, lambda xml: xml.replace(b"</sheetData>", far))}
    assert games(files, "at", "id_1", "id_2") == [(3, "name:ash", "name:birch"), (4, "name:ash", "name:elm")]


@pytest.mark.parametrize(
    ("cell", "said"), [("#N/A", "Cell F2 holds the error #N/A"), ("=A1", "Cell F2 holds a formula")]
)
def test_a_cell_that_reads_as_blank_is_named_if_we_use_it(cell, said):
    [warning] = problems(
        ingested({"a.xlsx": sheets.xlsx({"S": [[*HEADER, "vp_1", "notes"], [*GAME, cell, cell]]})}), "warning"
    )
    assert (warning.row, warning.message.startswith(said)) == (2, True)
