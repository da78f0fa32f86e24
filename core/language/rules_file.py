"""House rules as text: the TOML file, and the `rule` lines that carry it into a game's record."""

import re
from typing import Any

from fizzle.core.errors import Refusal
from fizzle.core.language.phrases.names import is_reserved
from fizzle.core.language.tokens.cleaning import plain_typography
from fizzle.core.model.standard import STANDARD
from fizzle.core.model.tables import Changes, Rules
from fizzle.core.rules.house_rules import checked, escaped, flattened, nested

_BOOLEAN = re.compile(r"""("(?:[^"\\\n]|\\.)*"|'[^'\n]*')|(?<==)(\s*(?:true|false))\b""", re.IGNORECASE)
_DEEPEST_KEY = 3
_HEADINGS = {
    "combat": "The result of each column on a 1, 2, 3, 4, 5 and 6.",
    "blast": "The odds at 1, 2, 3... hexes. Beyond the end of a row there is no effect.",
    "weapons": "An Ogre's weapons.",
    "units": "Copy a table under a new code to add a type. `shots` and `points` are for each squad of infantry.\n"
    "# kind: armour, infantry, truck, post, train or building. row: D0, D1, D2, D3, infantry or ogre.",
    "ogres": "Copy a table under a new code to add an Ogre.",
}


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
    """Return the tables with their keys and words in the letter case that the rules use."""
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


def changed_by(changes: Changes, rules: Rules = STANDARD) -> Rules:
    """Return the rules with those changes, or refuse a change that is not valid."""
    return checked(
        rules, changes, lambda code: is_reserved(rules, code) and is_reserved(_renamed(rules, changes), code)
    )


def _renamed(rules: Rules, changes: Changes) -> Rules:
    """Return the rules with only the changes that rename a type. Its old name is then free to be a new type's code."""
    names = {}
    for path, value in flattened(changes):
        if path[0] in ("units", "ogres") and path[2:] == ("name",) and path[1] in getattr(rules, path[0]):
            names[path] = str(value)
    return rules.with_changes(nested(names))


def with_file(first: Rules, current: Rules, changes: Changes) -> Rules:
    """Return the rules that a game plays by once it loads a house-rules file.

    The file changes the `first` rules of the game, not the `current` ones. The current readings and added types stay,
    unless the file names them.
    """
    began, now = first.as_tables(), current.as_tables()
    kept = {"readings": now["readings"]}
    for table in ("units", "ogres"):
        replaced = {*began[table], *changes.get(table, ())}
        kept[table] = {code: figures for code, figures in now[table].items() if code not in replaced}
    return changed_by(changes, first.with_changes(kept))


def as_toml(rules: Rules) -> str:
    """Write the rules as a house-rules file, with a comment over each table."""
    import tomli_w  # Kept out of start-up, which seldom needs it.

    sections = ["# Fizzle house rules. Keep only what you change, or all of it, and play with --rules FILE.\n"]
    for name, table in rules.as_tables().items():
        heading = _HEADINGS.get(name) or getattr(rules, name).__doc__
        sections.append(f"# {heading}\n{tomli_w.dumps({name: table})}")
    return "".join(map(escaped, "\n".join(sections)))
