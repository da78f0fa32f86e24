"""Refusing a workbook with a far-off cell. Calamine would set aside memory for every cell up to that one."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.sheets.table import letters_of

_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_VALUE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


def check_extent(archive: ZipFile) -> None:
    cells = 0
    for name in archive.namelist():
        if name == "content.xml" or re.search(r"sheets/[^/]+\.xml$", name, re.IGNORECASE):
            with archive.open(name) as stream:
                cells += _cells_spanned(element for _, element in iterparse(stream))
    limits.enforce(cells, limits.WORKBOOK_CELLS, "a workbook spans", "cells", "Save the one sheet as CSV.")


def _cells_spanned(elements: Iterator[Element]) -> int:
    """Return how many cells lie between A1 and the furthest filled cell, over all the sheets of one XML file."""
    total = row = height = width = 0
    for element in elements:
        tag = element.tag.rpartition("}")[2]
        if tag in ("table", "sheetData"):
            total += height * width
            row = height = width = 0
        elif tag in ("row", "table-row"):
            row = int(element.get("r") or row + int(element.get(f"{_ODS}number-rows-repeated", 1)))
            for cell_row, column in _filled_cells(element, row):
                _check_cell(cell_row, column)
                height, width = max(height, cell_row), max(width, column)
            element.clear()
    return total


def _filled_cells(element: Element, row: int) -> Iterator[tuple[int, int]]:
    """Yield the row and column, from 1, of each cell of a row that holds something."""
    column = 0
    for cell in element:
        column += int(cell.get(f"{_ODS}number-columns-repeated", 1))
        reference = re.fullmatch(r"([A-Z]+)([0-9]+)", cell.get("r", "").upper())
        if reference:
            row = int(reference[2])
            column = sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reference[1][::-1]))
        if len(cell) or cell.get(_ODS_VALUE):
            yield row, column


def _check_cell(row: int, column: int) -> None:
    if row > limits.SHEET_ROWS or column > limits.SHEET_COLUMNS:
        raise Refusal(
            f"Over the limit: a sheet holds at most {limits.SHEET_ROWS:,} rows and {limits.SHEET_COLUMNS} columns, "
            f"and cell {letters_of(column - 1)}{row} is filled. Clear it, or save the units alone."
        )
