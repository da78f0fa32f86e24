"""Telling a spreadsheet from a script by what the file holds, whatever it is called."""

import re
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.model.record import Record
from fizzle.core.referee import Answer
from fizzle.saves.names import path_as_typed
from fizzle.tui.files import read_lines

if TYPE_CHECKING:
    from fizzle.core.sheets.table import Sheet

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MAY_BE_A_HEADER = re.compile(r"(?:^|[,;\t|])[^\w,;\t|]*(?:unit[ _])?(?:type|unit|name)s?\W*?(?:[,;\t|]|$)", re.I)
"""A quick test that spares nearly every script the loading of the code for sheets."""


class Spreadsheet(NamedTuple):
    sheets: "list[Sheet]"

    def answer(self, record: Record) -> Answer:
        from fizzle.core.sheets.loading import rule_on_sheets

        return rule_on_sheets(record, self.sheets)


def read_script_or_sheets(name: str, *, files_only: bool = False) -> list[str] | Spreadsheet:
    """Return the named file as a spreadsheet if it is a workbook or has a header row, and otherwise as its lines.

    With `files_only`, refuse a pipe or a device.
    """
    data = _workbook_bytes(name)
    lines = []
    if not data:
        lines = read_lines(name, files_only=files_only)
    try:
        if data:
            return _workbook(data)
        return _text_sheet(lines) or lines
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from None


def _workbook_bytes(name: str) -> bytes:
    """Return the file up to just past the limit on size if it is a workbook, and otherwise nothing."""
    with suppress(OSError, ValueError, RuntimeError):  # Reading it as text will say what is wrong.
        path = path_as_typed(name)
        if path.is_file():
            with path.open("rb") as stream:
                if stream.peek().startswith((_ZIP, _OLD_EXCEL)):
                    return stream.read(limits.SCRIPT_BYTES + 1)
    return b""


def _workbook(data: bytes) -> Spreadsheet:
    if data.startswith(_OLD_EXCEL):
        raise Refusal("It is an old .xls workbook, or has a password. Save it as .xlsx with no password, or as CSV.")
    unit = f"bytes ({limits.SCRIPT_BYTES // 1_000_000} MB)"
    limits.enforce(len(data), limits.SCRIPT_BYTES, "a file holds", unit, "Save the one sheet as CSV.")
    from fizzle.tui.spreadsheets.workbooks import sheets_of

    return Spreadsheet(sheets_of(data))


def _text_sheet(lines: list[str]) -> Spreadsheet | None:
    if not any(map(_MAY_BE_A_HEADER.search, islice(filter(str.strip, lines), limits.ROWS_ABOVE_HEADER + 1))):
        return None
    from fizzle.core.sheets.text import sheet_in

    sheet = sheet_in(lines)
    if sheet is None:
        return None
    return Spreadsheet([sheet])
