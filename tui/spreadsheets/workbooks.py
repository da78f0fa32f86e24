"""Turning a workbook into sheets of text, within limits on what it expands to."""

import io
import warnings
from collections.abc import Iterable, Iterator
from zipfile import ZipFile

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.sheets.table import Sheet, letters_of
from fizzle.tui.spreadsheets.filled import ADVICE, Filled, check_text


def sheets_of(data: bytes) -> list[Sheet]:
    """Return a workbook's visible sheets that hold anything. Refuse one that is damaged or too large."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_laid_out(_read(data)))
    except Refusal:
        raise
    except Exception:  # The libraries raise errors of every kind at a file that they do not expect.
        raise Refusal("It is damaged, or is no .xlsx or .ods workbook. Save it again as one, or as CSV.") from None


def _read(data: bytes) -> Iterator[tuple[str, Iterable[Filled]]]:
    with ZipFile(io.BytesIO(data)) as archive:
        names, members = archive.namelist(), archive.infolist()
        size = sum(member.file_size for member in members)
        limits.enforce(size, limits.UNPACKED_BYTES, "a workbook unpacks to", "bytes", ADVICE)
        tags = sum(archive.open(member).read(member.file_size).count(b"<") for member in members)
        limits.enforce(tags, limits.WORKBOOK_TAGS, "a workbook holds", "XML tags", ADVICE)
    if "xl/workbook.bin" in names:
        raise Refusal("It is a binary workbook. Save it as .xlsx, or as CSV.")
    if "content.xml" in names:
        from fizzle.tui.spreadsheets.ods import visible_sheets
    else:
        from fizzle.tui.spreadsheets.xlsx import visible_sheets
    return visible_sheets(io.BytesIO(data))


def _laid_out(sheets: Iterable[tuple[str, Iterable[Filled]]]) -> Iterator[Sheet]:
    """Set each sheet's cells in rows. A cell that is merged down counts in each row that holds anything else."""
    characters = filled = spanned = 0
    for name, cells in sheets:
        kept = []
        for cell in cells:
            _check_place(cell)
            copies = max(1, min(cell.height, limits.SHEET_ROWS))
            filled += copies
            characters += copies * len(cell.text)
            limits.enforce(filled, limits.FILLED_CELLS, "a workbook holds", "filled cells", ADVICE)
            check_text(characters)
            kept.append(cell)
        if not kept:
            continue
        used = {cell.row for cell in kept}
        height, width = max(used) + 1, max(cell.column for cell in kept) + 1
        spanned += height * width
        limits.enforce(spanned, limits.WORKBOOK_CELLS, "a workbook spans", "cells", ADVICE)
        rows = [[""] * width for _ in range(height)]
        for cell in reversed(kept):  # So that a merged cell overwrites those that it hides.
            for row in used.intersection(range(cell.row, min(cell.row + cell.height, height))):
                rows[row][cell.column] = cell.text
        yield Sheet(name, rows)


def _check_place(cell: Filled) -> None:
    if cell.row >= limits.SHEET_ROWS or cell.column >= limits.SHEET_COLUMNS:
        raise Refusal(
            f"Over the limit: a sheet holds at most {limits.SHEET_ROWS:,} rows and {limits.SHEET_COLUMNS} columns, "
            f"and cell {letters_of(cell.column)}{cell.row + 1} is filled. Clear it, or save the units alone."
        )
