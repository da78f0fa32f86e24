"""Reading the cells of an .xlsx or .ods workbook."""

import io
import re
import zipfile
import zlib
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.sheets.table import Sheet
from fizzle.tui.spreadsheets.extent import check_extent

_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, ParseError, EOFError, RuntimeError, ValueError, LookupError)
_ERRORS_AS_TEXT = (
    (rb'(<c [^<>]*)t="e"', rb'\1t="str"'),
    (
        rb'(<c r="\w+"(?: s="\d+")?)(?: t="n")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>',
        rb'\1 t="str"><v>#UNCALCULATED!</v></c>',
    ),
    (rb' office:string-value=""', b""),
)
"""Edits to the XML of an error in .xlsx, of a formula that was saved without its result, and of an error in .ods."""


def sheets_of(data: bytes) -> list[Sheet]:
    """Return a workbook's visible sheets that hold anything. Refuse one that is damaged or too large."""
    try:
        _check_size(data)
        with CalamineWorkbook.from_filelike(_with_errors_as_text(data)) as book:
            names = [
                each.name
                for each in book.sheets_metadata
                if each.visible == SheetVisibleEnum.Visible and each.typ == SheetTypeEnum.WorkSheet
            ]
            sheets = [Sheet(name, _rows(book.get_sheet_by_name(name))) for name in names]
    except _DAMAGE:
        raise Refusal("It is damaged, or is no .xlsx or .ods workbook. Save it again as one, or as CSV.") from None
    return [sheet for sheet in sheets if sheet.rows]


def _check_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(member.file_size for member in archive.infolist())
        unit = f"bytes ({limits.UNPACKED_BYTES // 1_000_000} MB)"
        limits.enforce(size, limits.UNPACKED_BYTES, "a workbook unpacks to", unit, "Save the one sheet as CSV.")
        if "xl/workbook.bin" in archive.namelist():
            raise Refusal("It is a binary workbook. Save it as .xlsx, or as CSV.")
        check_extent(archive)


def _with_errors_as_text(data: bytes) -> io.BytesIO:
    """Return a copy in which cells such as #REF! hold text. Calamine gives them as empty, and an empty Count is 1."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(copy, "w") as new:
        for name in dict.fromkeys(old.namelist()):
            content = old.read(name)
            for pattern, replacement in _ERRORS_AS_TEXT:
                content = re.sub(pattern, replacement, content)
            new.writestr(name, content)
    copy.seek(0)
    return copy


def _rows(sheet: CalamineSheet) -> list[list[str]]:
    """Return a sheet's cells as text. A cell that is merged down several rows counts in each."""
    rows = [[_text(value) for value in row] for row in sheet.to_python(skip_empty_area=False)]
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            if column < len(row) and any(row):
                row[column] = rows[top][column]
    return rows


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value)
