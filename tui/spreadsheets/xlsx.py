"""The filled cells of an .xlsx workbook."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from fizzle.tui.spreadsheets.filled import UNCALCULATED, Filled


class _Parser(WorkSheetParser):
    """openpyxl's own parser. Its sheets either omit merged cells, or build every cell of a range of any size."""

    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        if cell["value"] is None and cell["data_type"] != "str" and element.find(FORMULA_TAG) is not None:
            cell["value"] = UNCALCULATED
        return cell


def visible_sheets(stream: BytesIO) -> Iterator[tuple[str, Iterable[Filled]]]:
    book = load_workbook(stream, read_only=True, keep_links=False)
    return ((sheet.title, _cells(book, sheet)) for sheet in book.worksheets if sheet.sheet_state == "visible")


def _cells(book: Any, sheet: Any) -> Iterator[Filled]:
    parser: Any = _Parser(sheet._get_source(), sheet._shared_strings, True, book.epoch, book._date_formats)
    cells = [cell for _, row in parser.parse() for cell in row if cell["value"] not in (None, "")]
    merged = parser.merged_cells.mergeCell if parser.merged_cells else ()
    heights = {(each.min_row, each.min_col): each.size["rows"] for each in merged}
    for cell in cells:
        row, column, value = cell["row"], cell["column"], cell["value"]
        text = f"{value:.15g}" if isinstance(value, float) else unescape(str(value)).removesuffix(" 00:00:00")
        yield Filled(row - 1, column - 1, text, heights.get((row, column), 1))
