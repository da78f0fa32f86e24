"""The bullets and numbers of a list that was copied from a scenario."""

import re

from fizzle.core.errors import Ambiguous, Choice
from fizzle.core.language.tokens.reader import Reader

# _LIST_MARK is compiled on first use. Compiling it here would slow every start.
_LIST_MARK = r"(?i)[-–—*•·◦‣]|[0-9]{1,2}(\.|\.?\))|\(?[a-z]\)|[a-z]\."
_NUMBER_OR_COUNT = re.compile(r"\(([0-9]{1,2})\)|([0-9]{1,2}) ?[-–—:](?= )")


def take_list_mark(reader: Reader) -> str | None:
    """Move past a mark such as `2.`, `2)`, `b.` or `•` if one comes next with more after it, and return it."""
    token = reader.peek()
    mark = reader.text[token.start : token.end]
    if not (re.fullmatch(_LIST_MARK, mark) and reader.peek(1).text):
        return None
    reader.advance()
    return mark


def question_list_number(reader: Reader) -> None:
    """Raise `Ambiguous` if `(2)` or `2 -` comes next, which may be a count or may number the entry."""
    found = _NUMBER_OR_COUNT.match(reader.text, reader.peek().start)
    if not found:
        return
    number = found[1] or found[2]
    entry = Choice(f"entry {number} of a list", reader.edited((*found.span(), "")))
    count = Choice(f"a count of {number}", reader.edited((*found.span(), number)))
    if int(number) == 1:
        raise Ambiguous(found[0], entry, released=False)
    raise Ambiguous(found[0], count, entry, released=False)
