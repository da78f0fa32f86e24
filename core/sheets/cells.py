"""Reading one cell. Each reader takes the whole cell or refuses it, so no cell can add words of its own to a line."""

import re
import unicodedata

from fizzle.core import limits
from fizzle.core.commands.table import Setting
from fizzle.core.errors import Malformed, Refusal
from fizzle.core.language.phrases import Counted, take_counted, unknown_type, why_not_a_name
from fizzle.core.language.reader import Reader, reader_of
from fizzle.core.language.tokens import plain_typography
from fizzle.core.language.words import type_words
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.lookup import check_on_map, known_side

_FORMULA = re.compile(r"'*[-=+@＝＋－＠]")
_NUMBER = re.compile(r"""(?:'|=")?([0-9]+)(?:[.,]00?|\.0{4,})?"?""")
"""A whole number as a spreadsheet may save it: `3`, `3.0`, `3,00`, `'0712` or `="0712"`."""
_SCIENTIFIC = re.compile(r"([1-9])(?:[.,]([0-9]+))?[Ee]\+0?([0-3])")
_FIGURE = re.compile(r"([0-9]{1,4})(?:(?:/| of )([0-9]{1,3}))?")
_ERROR_VALUE = re.compile(r"#(?:N/A|[A-Z/0]+[!?])")
_MONTH = "(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sept?|o[ck]t|nov|de[cz]|mars|märz|march)"
_DATE = re.compile(
    rf"\d\d?[-./ ]+{_MONTH}[-./ \d]*|{_MONTH}(?:[-./]+| (?=0))\d+|\d+([-./])\d\d?\1\d+(?:[ T][\d:]+)?", re.I
)
"""What a spreadsheet makes of a name such as `mar1`."""
_NOTHING = ("-", "–", "—", "--")
_YES = ("yes", "y", "x", "true", "1", "✓", "✔")
_NO = ("no", "n", "false", "0")


def tidied(cell: str) -> str:
    """Return a cell with plain quotes and single spaces. A dash alone stands for an empty cell."""
    text = " ".join(plain_typography(cell).split())
    if text in _NOTHING:
        return ""
    return text


def kept_as_text(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet would run as a formula, or that looks empty or a date."""
    if _FORMULA.match(name) or name.lstrip("'") in _NOTHING or _DATE.fullmatch(name.lstrip("'")):
        return f"'{name}"
    return name


def name_in(text: str) -> str:
    """Return the name that a cell holds. Refuse an error value such as #N/A, a double quote or an invisible character.

    An apostrophe that an export put first, to keep the name from being run as a formula, is removed.
    """
    if _DATE.fullmatch(text):
        raise Refusal(f"`{text}` is a date, which a spreadsheet makes of a name such as mar1. Type it as 'mar1.")
    if kept_as_text(text[1:]) == text or re.fullmatch(rf"'{_MONTH}\d+", text, re.I):
        text = text[1:]
    if _ERROR_VALUE.fullmatch(text):
        raise Refusal(f"It holds the spreadsheet's error {text}. Correct the formula, or type the name.")
    if not text.isprintable() or '"' in text:
        raise Refusal("A name cannot hold a double quote or an invisible character. Choose another.")
    return text


def side_in(text: str, game: Game) -> str:
    """Return the side that a cell names, which may be a new one, or "" if it is empty. Refuse an unusable name.

    A known side is matched in spite of a final full stop or full-width letters.
    """
    name = name_in(text)
    if known_side(game, name):
        return name
    return next((side for side in game.sides if _loosely(side) == _loosely(name)), name.removesuffix("."))


def _loosely(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().removesuffix(".")


def check_new_name(name: str, game: Game) -> None:
    problem = why_not_a_name(game, name)
    if problem:
        raise Refusal(problem)


def _plain(text: str) -> str:
    """Return the text with plain digits, and without what a spreadsheet adds to a whole number."""
    limits.enforce(len(text), limits.LINE_LENGTH, "a cell holds", "characters", "Shorten it.")
    text = unicodedata.normalize("NFKC", text)
    number = _NUMBER.fullmatch(text)
    if number:
        return number[1]
    # An exponent is read only if no digit was rounded away: 1.01E+03 may have been hex 1012.
    scientific = _SCIENTIFIC.fullmatch(text)
    if scientific:
        decimals, exponent = scientific[2] or "", int(scientific[3])
        if len(decimals) >= exponent and not decimals[exponent:].strip("0"):
            return scientific[1] + decimals[:exponent]
    return text


def _unreadable(text: str, what: str) -> Refusal:
    return Refusal(f"`{text[: limits.NAME_LENGTH]}` is not {what}.")


def force_in(text: str, game: Game) -> Counted:
    """Return the unit type and any count in a cell such as `hvy`, `Heavy Tank (HVY)`, `3/1 INF` or `2 GEVs`.

    Refuse a cell that holds anything else.
    """
    reader = reader_of(_plain(text), game)
    force = take_counted(reader)
    if force is None:
        raise unknown_type(reader, "a type")
    limits.enforce(force.number, limits.COUNT, "a count is", "of a kind", "Use a smaller one.")
    is_named_twice = reader.take("(") and reader.take_phrase(type_words(game.rules)) == force.code and reader.take(")")
    if not reader.done or (reader.peek(-1).word in ("(", ")") and not is_named_twice):
        raise _unreadable(text, "one type alone. Give each type a row, and anything else its own column")
    return force


def number_in(text: str) -> int | None:
    digits = _plain(text[: limits.NAME_LENGTH]).strip("xX× ")
    return int(digits) if digits.isascii() and digits.isdigit() and len(text) <= limits.NAME_LENGTH else None


def count_in(text: str) -> int:
    count = number_in(text)
    if not count:
        raise _unreadable(text, "a count. Give a whole number, such as 3")
    limits.enforce(count, limits.COUNT, "a count is", "of a kind", "Use a smaller one.")
    return count


def hexes_in(text: str, board: str, game: Game) -> list[Hex]:
    """Return the hexes that a cell holds, if any, on the board that its row names. Refuse one that is off the map."""
    if not text:
        return []
    words = _plain(text)
    if re.fullmatch(r"[A-Za-z][0-9]", board):
        if any(named != board.upper() for named in re.findall(r"[A-Z][0-9](?=-)", words.upper())):
            raise _unreadable(text, f"on {board}, which is the row's board")
        words = f"{board}-{words}" if words[:1].isdigit() else words
    reader = reader_of(words, game)
    try:
        hexes = reader.list_of(Reader.hex)
    except Malformed:
        raise _unreadable(text, "a hex. Give its column and row, as in 0712") from None
    check_on_map(game, *hexes)
    return hexes


def figure_in(text: str, name: str) -> Setting:
    """Return the setting of that name which a cell such as `17` or `17/56` gives, or refuse anything else."""
    figure = _FIGURE.fullmatch(_plain(text))
    if not figure:
        raise _unreadable(text, "a whole number. Give what the unit has now, such as 3")
    return Setting(name, int(figure[1]), out_of=int(figure[2]) if figure[2] else None)


def is_ticked(text: str) -> bool:
    word = _plain(text).casefold()
    if word not in _YES + _NO:
        raise _unreadable(text, "yes or no. Give one of those, or leave it empty")
    return word in _YES
