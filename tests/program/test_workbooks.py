"""Workbooks give the cells that their authors saw, or a refusal. LibreOffice saved all the fixtures but the repeat."""

import io
import zipfile
from pathlib import Path

import pytest

from fizzle.core.errors import Refusal
from fizzle.tui.cli.main import main
from fizzle.tui.spreadsheets.workbooks import sheets_of

FIXTURES = Path(__file__).parents[1] / "fixtures" / "workbooks"
PARTS = {"army.ods": "content.xml", "army.xlsx": "xl/worksheets/sheet1.xml"}
ROW = "<table:table-row "


def edited(name, old, new):
    copy = io.BytesIO()
    with zipfile.ZipFile(FIXTURES / name) as book, zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED) as out:
        assert old.encode() in book.read(PARTS[name])
        for part in book.namelist():
            out.writestr(part, book.read(part).replace(old.encode(), new.encode(), int(part == PARTS[name])))
    return copy.getvalue()


@pytest.mark.parametrize("name", PARTS)
def test_formulas_merges_comments_formats_and_a_hidden_sheet(name):
    (sheet,) = sheets_of((FIXTURES / name).read_bytes())
    assert [row[:5] for row in sheet.rows[1:]] == [
        ["red", "hvy", "3", "505", ""],
        ["red", "gev", "3", "606", ""],
        ["blue", "Mark V", "1", "712", "Zoë  II"],
    ]
    assert [row[5] for row in sheet.rows[1:3]] == ["#DIV/0!", "2024-03-01"]


@pytest.mark.parametrize(
    ("name", "status", "words"),
    [
        ("army.ods", 0, "7 units"),
        ("merged-count.ods", 0, "6 units"),
        ("odd-cell.xlsx", 0, "5 units"),
        ("error-cells.ods", 2, "row 2, column C"),
        ("repeated-long.ods", 2, "characters of text"),
    ],
)
def test_a_saved_workbook_loads_or_is_refused(capsys, name, status, words):
    assert main(["run", str(FIXTURES / name)]) == status
    assert words in "".join(capsys.readouterr())


def test_an_error_that_looks_like_a_name_is_still_an_error():
    assert sheets_of(edited("army.ods", "#DIV/0!", "Err:502"))[0].rows[1][5] == "#ERROR!"


def test_a_merge_over_the_whole_sheet_is_not_built():
    (sheet,) = sheets_of(edited("army.xlsx", "A2:A3", "A2:XFD1048576"))
    assert len(sheet.rows) == 4


HOSTILE = {
    "spaces": ("army.ods", "<text:s/>", '<text:s text:c="2000000000"/>', "characters of text"),
    "repeated rows": ("army.ods", ROW, f'{ROW}table:number-rows-repeated="2000000000" ', "cell A5001"),
    "tags": ("army.xlsx", "</row>", "<c/>" * 400_000 + "</row>", "XML tags"),
    "bytes": ("army.xlsx", "</row>", "</row>" + " " * 20_000_000, "unpacks to"),
    "entities": ("army.xlsx", "<worksheet", '<!DOCTYPE a [<!ENTITY b "c">]><worksheet', "damaged"),
    "no such string": ("army.xlsx", "<v>0</v>", "<v>999</v>", "damaged"),
    "broken XML": ("army.ods", "</table:table>", "", "damaged"),
}


@pytest.mark.parametrize("case", HOSTILE)
def test_a_hostile_workbook_is_refused(case):
    *edit, words = HOSTILE[case]
    with pytest.raises(Refusal, match=words):
        sheets_of(edited(*edit))
