"""Reading which map a `map` line names: a printed one, a size, or green boards."""

import re

from fizzle.core import limits
from fizzle.core.errors import Malformed, Refusal
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.geometry.board import PRINTED_MAPS, Board, map_of
from fizzle.core.model.geometry.green_boards import GreenBoard

_SIZE = re.compile(r"([0-9]+) ?(?:[x×]|by) ?([0-9]+)(?:,? (odd|even))?")
_LIKE_BOARDS = re.compile(r"\b[gs]-?[0-9]|turned")
_BOARD_NAME = re.compile(r"[gs][1-9]")
_EXAMPLE = "`map G1 S1 / S2 G2 turned`"


def read_map(reader: Reader) -> Board:
    text = reader.rest().casefold().rstrip(". ")
    printed = PRINTED_MAPS.get(text.replace(".", ""))
    if printed:
        return printed
    if _LIKE_BOARDS.search(text):
        return _joined(text)
    size = _SIZE.fullmatch(text)
    if not size or not int(size[1]) or not int(size[2]):
        raise Malformed(
            "A map is `map ogre`, `map gev`, green boards as in `map G1 S1`, or columns by rows, as in `map 30x22 odd`."
        )
    columns, rows = int(size[1]), int(size[2])
    limits.enforce(max(columns, rows), limits.MAP_SIDE, "a map has", "columns and rows", "Use a smaller one.")
    return Board(f"{columns}x{rows}", columns, rows, odd_lower=size[3] != "even")


def _joined(text: str) -> Board:
    """Return the map that text such as `g1 s1 / s2 g2` describes, where a slash starts a new row of boards.

    Refuse boards that do not fill a rectangle, are too many, or are named twice.
    """
    rows = [_row(words, down) for down, words in enumerate(text.split("/"))]
    if not all(rows):
        raise Malformed(f"A `/` goes between two rows of boards, as in {_EXAMPLE}.")
    longest = max(len(rows), *map(len, rows))
    limits.enforce(longest, limits.BOARDS_A_SIDE, "a map has", "boards each way", "A `/` starts a new row.")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise Refusal(
                f"Every row needs the same number of boards, but row 1 has {len(rows[0])} and row {number} has "
                f"{len(row)}. Fill the gap with a spare name, such as S9."
            )
    layout = [green for row in rows for green in row]
    names = [green.name for green in layout]
    for name in names:
        if names.count(name) > 1:
            raise Refusal(
                f"{name} is named twice, and a board is used once. Give a second copy a spare name, such as S9."
            )
    return map_of(layout)


def _row(text: str, down: int) -> list[GreenBoard]:
    row: list[GreenBoard] = []
    for word in re.findall(r"[^\s,()]+", text):
        if _BOARD_NAME.fullmatch(word):
            row.append(GreenBoard(word.upper(), len(row), down))
        elif word != "turned":
            raise Malformed(f"`{word[:40]}` is not a board. They are G1 to G9 and S1 to S9, as in {_EXAMPLE}.")
        elif row and not row[-1].turned:
            row[-1] = GreenBoard(row[-1].name, row[-1].across, down, turned=True)
        else:
            raise Malformed(f"`turned` comes once, after the board that lies upside down, as in {_EXAMPLE}.")
    return row
