"""Small files that unpack large, and odd cells of workbooks. tools/cap_blowups.py measures time and memory."""

import pytest
import sheets
from blowups import BLOWUPS, GAME, HEADER, far_cells
from helpers import error, games, ingested, problems


@pytest.mark.parametrize("name", BLOWUPS)
def test_a_small_file_that_decodes_large_is_read_or_refused(name):
    make, expected = BLOWUPS[name]
    data = ingested(make())
    if expected is None:
        assert ["our limit is" in problem.message for problem in problems(data)] == [True]
    else:
        assert (problems(data), data.games.height) == ([], expected)


def test_a_stray_cell_is_named():
    [stray] = problems(ingested({"a.xlsx": far_cells("Elm", "B50000")}), "warning")
    assert (stray.code, stray.row) == ("stray_cell", 50_000)
    assert 'the sheet "Games" reaches to cell S1048576' in error({"a.xlsx": far_cells("Elm", "S1048576")})


def test_merged_cells_fill_down_in_a_table_with_margins():
    book = sheets.xlsx({"S": [[], [None, *HEADER], [None, *GAME], [None, GAME[0], None, 1, "Elm", 2]]}, ["C3:C4"])
    assert games({"a.xlsx": book}, "at", "id_1", "id_2") == [(3, "name:ash", "name:birch"), (4, "name:ash", "name:elm")]


@pytest.mark.parametrize(
    ("cell", "said"), [("#N/A", "Cell F2 holds the error #N/A"), ("=A1", "Cell F2 holds a formula")]
)
def test_a_cell_that_reads_as_blank_is_named_if_we_use_it(cell, said):
    [warning] = problems(
        ingested({"a.xlsx": sheets.xlsx({"S": [[*HEADER, "vp_1", "notes"], [*GAME, cell, cell]]})}), "warning"
    )
    assert (warning.row, warning.message.startswith(said)) == (2, True)
