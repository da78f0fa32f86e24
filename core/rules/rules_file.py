"""A file of house rules: the rules that it leads to, and the file that gives a game's rules."""

from fizzle.core.language.house_rules import escaped, flattened, nested
from fizzle.core.language.words import is_reserved
from fizzle.core.model.standard import STANDARD
from fizzle.core.model.tables import Changes, Rules
from fizzle.core.rules.house_rules import checked

_HEADINGS = {
    "combat": "The result of each column on a 1, 2, 3, 4, 5 and 6.",
    "blast": "The odds at 1, 2, 3... hexes. Beyond the end of a row there is no effect.",
    "weapons": "An Ogre's weapons.",
    "units": "Copy a table under a new code to add a type. `shots` and `points` are for each squad of infantry.\n"
    "# kind: armour, infantry, truck, post, train or building. row: D0, D1, D2, D3, infantry or ogre.",
    "ogres": "Copy a table under a new code to add an Ogre.",
}


def changed_by(changes: Changes, rules: Rules = STANDARD) -> Rules:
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
    import tomli_w  # Kept out of start-up, which seldom needs it.

    sections = ["# Fizzle house rules. Keep only what you change, or all of it, and play with --rules FILE.\n"]
    for name, table in rules.as_tables().items():
        heading = _HEADINGS.get(name) or getattr(rules, name).__doc__
        sections.append(f"# {heading}\n{tomli_w.dumps({name: table})}")
    return "".join(map(escaped, "\n".join(sections)))
