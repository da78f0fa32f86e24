"""Cleaning a typed line: its comment goes, and its quotes and spaces become plain ones."""

import re
import unicodedata
from collections.abc import Container

from fizzle.core import limits
from fizzle.core.errors import Refusal

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("“”„", '"')
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("\u00a0\u202f", " ")
    | {"\ufeff": "", "\u200b": ""}
)
_WIDE_FORMS = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFF01, 0xFF5F)} | {ord("、"): ","}
_OWN_TEXT = re.compile(
    r'^(?:note|new|open|rename|delete|export|adjust [-+−–] ?[0-9]+)\b[ :,;]*(.*)|"([^"]*)"|\b(?:as|by|side) ([^ ,;"]+)',
    re.IGNORECASE,
)
_BEFORE_COMMENT = re.compile(r'(?:"[^"]*"|[^#]|#(?=[0-9]))*')


def plain_typography(text: str) -> str:
    """Replace the curly quotes and special spaces of a word processor with plain ones."""
    return unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY)


def clean(line: str) -> str:
    """Return the line without its comment, and with plain quotes and single spaces.

    Refuse a line that is too long or holds a control character. A `#` before a digit is kept, because it may number
    something, as in `gev #2`.
    """
    limits.enforce(len(line), limits.LINE_LENGTH, "a line holds", "characters", "Split it in two.")
    before_comment = _BEFORE_COMMENT.match(plain_typography(line))
    text = " ".join(before_comment[0].split()) if before_comment else ""
    if text.startswith("#"):
        return ""
    if not text.isprintable():
        _refuse_control_characters(text)
    return text


def before_any_number_sign(text: str) -> str:
    """Return the line up to its first unquoted `#`, which is all of it that release 1.0 read."""
    return re.sub(r'("[^"]*")|#.*', lambda match: match[1] or "", text).strip()


def with_narrow_forms(text: str, names: Container[str]) -> str:
    """Replace the full-width digits, letters and marks of a Chinese or Japanese keyboard with plain ones.

    Notes, reasons, and new or quoted names are left as they are. So are the `names`, which are in lower case.
    """
    narrow = text.translate(_WIDE_FORMS)  # Each character keeps its place.
    if narrow == text:
        return text
    kept = [match.span(match.lastindex or 0) for match in _OWN_TEXT.finditer(narrow)]
    for word in (*re.finditer(r"[^ ]+", narrow), *re.finditer(r"[^ ,;:=/]+", narrow)):
        if text[word.start() : word.end()].casefold() in names:
            kept.append(word.span())
    letters = list(narrow)
    for start, end in kept:
        letters[start:end] = text[start:end]
    return "".join(letters)


def _refuse_control_characters(text: str) -> None:
    for letter in text:
        if unicodedata.category(letter) in ("Cc", "Cs"):
            raise Refusal(f"The line holds a control character, U+{ord(letter):04X}. Type it again as plain text.")
