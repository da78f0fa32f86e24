"""Cleaning a typed line and cutting it into words."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.model.game import Game

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("“”„", '"')
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("\u00a0\u202f", " ")
    | {"\ufeff": "", "\u200b": ""}
)
_BEFORE_COMMENT = re.compile(r'(?:"[^"]*"|[^#]|#(?=[0-9]))*')
_TOKEN = re.compile(r'''"(?P<double>[^"]*)"|'(?P<single>[^']*)'(?![^\s,;])|[,;=]|[0-9]+(?=#)|[^\s,;="]+|"''')
_HEXES = re.compile(r"\(?[0-9]{3,4}(?:(?:->|[-–/→])[0-9]{3,4})*\)?")
_MARKS = {"/": ",", **dict.fromkeys(("->", "→", "-", "–"), "to"), "&": "and"}
_COVERED = re.compile(r"(.+)(/[a-z][-a-z]*)\.*", re.IGNORECASE)
_BEFORE_A_NEW_NAME = ("as", "by", "side")


def plain_typography(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY)


def clean(line: str) -> str:
    """The line without its comment, with plain quotes and single spaces. A `#` before a digit is left to the reader."""
    limits.enforce(len(line), limits.LINE_LENGTH, "a line holds", "characters", "Split it in two.")
    before_comment = _BEFORE_COMMENT.match(plain_typography(line))
    text = " ".join(before_comment[0].split()) if before_comment else ""
    if text.startswith("#"):
        return ""
    for letter in "" if text.isprintable() else text:
        if unicodedata.category(letter) in ("Cc", "Cs"):
            raise Refusal(f"The line holds a control character, U+{ord(letter):04X}. Type it again as plain text.")
    return text


class Token(NamedTuple):
    text: str
    word: str
    """In lower case and with no full stop. Empty for quoted text, which is never a keyword."""
    start: int


def tokens_of(text: str, game: Game) -> list[Token]:
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text):
        quoted = match["double"] if match["double"] is not None else match["single"]
        word = match[0].casefold()
        if quoted is not None:
            tokens.append(Token(quoted.strip(), "", match.start()))
        elif word.isalnum() or _is_a_name(word, game) or (tokens and tokens[-1].word in _BEFORE_A_NEW_NAME):
            tokens.append(Token(match[0], word, match.start()))
        else:
            tokens += _without_punctuation(match[0], match.start(), game)
    return tokens


def _is_a_name(word: str, game: Game) -> bool:
    others = (*game.sides, *(game.missiles[index].name for index in game.unsettled))
    return word in game.units or word in map(str.casefold, others)


def _without_punctuation(text: str, start: int, game: Game) -> Iterator[Token]:
    for match in re.finditer(r":|[^:]+", text):
        word, at = match[0].casefold().rstrip("."), start + match.start()
        if game.board and game.board.name == "gev":
            word = re.sub(r"\bg1-(?=[0-9]{4})", "", word)
        if _HEXES.fullmatch(word):
            yield from (Token(each, _MARKS.get(each, each), at) for each in re.findall(r"[0-9]+|->|[-–/→]", word))
        elif (covered := _COVERED.fullmatch(match[0])) and not _is_a_name(word, game):
            yield from (Token(covered[part], covered[part].casefold(), at + covered.start(part)) for part in (1, 2))
        elif word:
            yield Token(match[0].rstrip("."), _MARKS.get(word, word), at)
