"""The filled cells of an .ods workbook."""

from collections.abc import Iterable, Iterator
from io import BytesIO

from odfdo import Document, Element

from fizzle.tui.spreadsheets.filled import UNCALCULATED, Filled, check_text

_ERRORS = ("#N/A", "#DIV/0!", "#NAME?", "#NUM!", "#REF!", "#VALUE!")
_ROWS = "descendant::table:table-row[not(ancestor::table:table-cell)]"


def visible_sheets(stream: BytesIO) -> Iterator[tuple[str, Iterable[Filled]]]:
    body = Document(stream).body
    check_text(sum(abs(int(str(spaces))) for spaces in body.xpath("//text:s/@text:c")))
    hidden = set(map(str, body.xpath("//style:style[style:table-properties/@table:display='false']/@style:name")))
    for table in body.get_elements("self::office:spreadsheet/table:table"):
        if table.get_attribute_string("table:style-name") not in hidden:
            yield table.get_attribute_string("table:name") or "", _cells(table)


def _cells(table: Element) -> Iterator[Filled]:
    """Unfold repeats lazily, and only of filled cells, as a sheet often ends in a million empty rows."""
    for rows, row in _places(table.get_elements(_ROWS), "table:number-rows-repeated"):
        cells = _places(row.get_elements("table:table-cell|table:covered-table-cell"), "table:number-columns-repeated")
        filled = [(at, text, _number(cell, "table:number-rows-spanned")) for at, cell in cells if (text := _text(cell))]
        if filled:
            yield from (Filled(y, x, text, height) for y in rows for at, text, height in filled for x in at)


def _places(elements: Iterable[Element], repeat: str) -> Iterator[tuple[range, Element]]:
    places = range(0)
    for element in elements:
        places = range(places.stop, places.stop + _number(element, repeat))
        yield places, element


def _number(element: Element, attribute: str) -> int:
    return max(1, int(element.get_attribute_string(attribute) or 1))


def _text(cell: Element) -> str:
    """Return a number's value whatever its format, an error in a form that no name has, or what the cell shows."""
    lines = [child.inner_text for child in cell.children if child.tag == "text:p"]
    if cell.get_attribute_string("calcext:value-type") == "error":  # Such as Err:502, or one in another language.
        return next((line for line in lines if line in _ERRORS), "#ERROR!")
    if number := cell.get_attribute_string("office:value"):
        return f"{float(number):.15g}"
    value = cell.get_attribute_string("office:date-value") or cell.get_attribute_string("office:boolean-value")
    if not lines and cell.get_attribute_string("table:formula") and not cell.get_attribute_string("office:value-type"):
        return UNCALCULATED
    return value or "\n".join(lines) or cell.get_attribute_string("office:string-value") or ""
