"""Changes to the rule tables as text: reading them from TOML, and writing them as a `rule` line gives them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from fizzle.core.errors import Refusal
from fizzle.core.language.tokens import plain_typography
from fizzle.core.model.tables import Changes

KeyPath = tuple[str, ...]

_BOOLEAN = re.compile(r"""("(?:[^"\\\n]|\\.)*"|'[^'\n]*')|(?<==)(\s*(?:true|false))\b""", re.IGNORECASE)
_DEEPEST_KEY = 3


def read_changes(toml: str, *, one_line: bool = False) -> Changes:
    """Turn house rules written in TOML into nested tables of changes, or refuse text that is not valid TOML.

    Curly quotes and letter case are forgiven. With `one_line`, the text is the rest of a `rule` line.
    """
    import tomllib  # Kept out of start-up, which seldom needs it.

    text = _BOOLEAN.sub(lambda match: match[1] or match[2].lower(), plain_typography(toml))
    try:
        if one_line:
            return _in_usual_case(tomllib.loads(f"_={{{text}}}")["_"], ())
        return _in_usual_case(tomllib.loads(text), ())
    except (ValueError, RecursionError) as error:
        raise Refusal(f"That is not valid TOML: {error}. `fizzle rules` prints a file to start from.") from None


def _in_usual_case(tables: dict[str, Any], path: tuple[str, ...]) -> Changes:
    changes: Changes = {}
    for written, value in tables.items():
        key = _row_name(written)
        name = ".".join((*path, key))
        if key in changes:
            raise Refusal(f"`{name}` is given twice. Keep one.")
        if isinstance(value, dict):
            if len(path) + 1 >= _DEEPEST_KEY:
                raise Refusal(f"`{name}` takes a value, not a table. `fizzle rules` prints a valid file.")
            value = _in_usual_case(value, (*path, key))
        elif isinstance(value, str):
            value = " ".join(value.split())
            if path in (("combat",), ("blast",)):
                value = value.upper()
            elif key != "name":
                value = _row_name(value)
        changes[key] = value
    return changes


def _row_name(word: str) -> str:
    return word.upper() if re.fullmatch(r"[dD][0-3]", word) else word.lower()


def as_assignments(figures: dict[KeyPath, Any]) -> list[str]:
    """Write each figure as `dotted.key = value`, the form that a `rule` line takes."""
    return [f"{'.'.join(path)} = {_as_toml(value)}" for path, value in figures.items()]


def _as_toml(value: object) -> str:
    # When the line is read, curly quotes and the like are straightened, and any straight quote ends the string.
    text = re.sub(r'\\["\\]', lambda pair: f"\\u{ord(pair[0][1]):04x}", json.dumps(value, ensure_ascii=False))
    return "".join(each if each.isalpha() else escaped(each) for each in text)


def escaped(character: str) -> str:
    if character.isascii():
        return character
    if ord(character) <= 0xFFFF:
        return f"\\u{ord(character):04x}"
    return f"\\U{ord(character):08x}"


def flattened(tables: Changes, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    for key, value in tables.items():
        if isinstance(value, dict):
            yield from flattened(value, (*path, key))
        else:
            yield (*path, key), value


def nested(figures: dict[KeyPath, Any]) -> Changes:
    tables: Changes = {}
    for path, value in figures.items():
        table = tables
        for key in path[:-1]:
            table = table.setdefault(key, {})
        table[path[-1]] = value
    return tables
