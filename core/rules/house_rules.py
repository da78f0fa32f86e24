"""House rules: checking a change to the tables, and applying it from here on."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any

from msgspec import Struct, ValidationError

from fizzle.core import limits
from fizzle.core.commands.table import ChangeRules
from fizzle.core.errors import Refusal, did_you_mean
from fizzle.core.language.house_rules import KeyPath, as_assignments, flattened, nested
from fizzle.core.language.words import is_reserved
from fizzle.core.memo import remember_recent
from fizzle.core.model.events.board import RulesChanged
from fizzle.core.model.parts import USUAL_PARTS, Part
from fizzle.core.model.standard import STANDARD
from fizzle.core.model.tables import VULCAN, Changes, OgreType, Readings, Rules, UnitType, types_in
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.type_checks import as_typed, type_problems, type_warnings
from fizzle.core.wording import listed

_OPEN_TABLES: dict[str, type[Struct]] = {"units": UnitType, "ogres": OgreType}
_TYPE_CODE = re.compile(r"[a-z][a-z0-9]{1,19}")
_COMPLAINTS = {
    r"Expected `int` >= (\d+)": r"must be at least \1",
    r"Expected `int` <= (\d+)": r"must be at most \1",
    "Expected `int`": "must be a whole number",
    "Expected `bool`": "must be `true` or `false`",
    "Expected `str`": "must be text in double quotes",
    "Expected `array`": "must be a list, such as `[1, 2, 3]`",
    "Expected `object`": "must be a table of keys",
    "Object missing required field (`.*`)": r"also needs \1",
    "Invalid enum value '(.*)'": r"cannot be `\1`",
}


def change_rules(draft: Draft, changes: Changes) -> None:
    rules = draft.game.rules
    changed = checked(rules, changes, lambda code: is_reserved(rules, code) or code in draft.game.units)
    if VULCAN in rules.ogres and VULCAN not in changed.ogres:
        for unit in draft.game.units.values():
            if unit.type == VULCAN:
                raise Refusal(f"{unit.name} is a Vulcan, so no other type can be called that. Choose another name.")
    codes = types_in(changes)
    differing = differences(rules.only_types(codes), changed.only_types(codes))
    if not differing:
        draft.say("The game already plays by that rule.")
        return
    # Through JSON, so that the event equals its saved copy, in which a tuple has become a list.
    draft.add(RulesChanged(json.loads(json.dumps(nested(differing)))))
    draft.say(f"House rules from now on: {', '.join(as_assignments(differing))}.", "note")
    for warning in type_warnings(rules, changed, codes):
        draft.warn(warning)
        draft.notices.append(warning)


def checked(rules: Rules, changes: Changes, is_taken: Callable[[str], bool]) -> Rules:
    """Return the rules with the changes applied, or raise a Refusal that names the key at fault.

    `is_taken` tells whether a word already means something, and so cannot be a new type's code.
    """
    changes = _without_shorthands(changes)
    _check_keys(rules, changes, (), lambda code: code != VULCAN and is_taken(code))
    codes = types_in(changes)
    touched = rules.only_types(codes)
    for path, value in _entries(changes):
        try:
            touched.with_changes(nested({path: value}))
        except (ValidationError, TypeError) as error:
            cause, _, location = str(error).partition(" - at ")
            name = ".".join(path)
            if isinstance(value, dict):
                name += location.strip("`").partition("[...]")[2]
            raise Refusal(f"`{name}` {in_plain_words(cause)}. `fizzle rules` prints a valid file.") from None
    changed = rules.with_changes(changes)
    for name, problem in chain(table_problems(changed), type_problems(rules, changed, codes)):
        raise Refusal(f"`{name}` {problem}.")
    return changed


def _without_shorthands(changes: Changes) -> Changes:
    """Return the changes with their shorthands written out in full.

    `readings = true` sets every reading, and an Ogre that is given in full has no arms unless it says so.
    """
    switch = changes.get("readings")
    if isinstance(switch, bool):
        changes = changes | {"readings": dict.fromkeys(Readings.__struct_fields__, switch)}
    ogres = changes.get("ogres")
    if isinstance(ogres, dict):
        armless = {code: {Part.ARM.value: 0} | ogre for code, ogre in ogres.items() if _is_whole_ogre(ogre)}
        changes = changes | {"ogres": ogres | armless}
    return changes


def _is_whole_ogre(table: object) -> bool:
    return isinstance(table, dict) and table.keys() >= {"name", *USUAL_PARTS}


def differences(old: Rules, new: Rules) -> dict[KeyPath, Any]:
    before = dict(flattened(old.as_tables()))
    return {path: value for path, value in flattened(new.as_tables()) if before.get(path) != value}


def house_rules(rules: Rules) -> list[str]:
    return as_assignments(differences(STANDARD, rules))


@remember_recent
def has_house_rules(rules: Rules) -> bool:
    return rules != STANDARD and bool(differences(STANDARD, rules))


def rule_commands(current: Rules, wanted: Rules) -> list[ChangeRules]:
    """Return the commands that turn the current rules into the wanted ones.

    A table is never split between two, so each is valid alone.
    """
    # A name that passes from one type to another is given up first, and in one line in case it is a swap.
    wanted_names = {as_typed(each.name) for each in wanted.types.values()}
    passed_on = {code for code, each in current.types.items() if as_typed(each.name) in wanted_names}
    tables: dict[KeyPath, dict[KeyPath, Any]] = {(): {}}
    for path, value in differences(current, wanted).items():
        if path[-1] == "name" and path[1] in passed_on:
            tables[()][path] = value
            continue
        table = tables.setdefault(path[:-1], {})
        table[path] = value
        if path[0] == "ogres" and path[-1] == "name":
            table["ogres", path[1], Part.ARM.value] = wanted.ogres[path[1]].arm
    # A type whose code is another's old name, such as `howitzer`, can be added only after that one is renamed.
    old_names = {as_typed(each.name) + ending for each in current.types.values() for ending in ("", "s")}
    late_codes = (wanted.types.keys() - current.types.keys()) & old_names
    late = [tables.pop(path) for path in list(tables) if late_codes.intersection(path[1:])]
    return [*_packed(tables.values()), *_packed(late)]


def _packed(tables: Iterable[dict[KeyPath, Any]]) -> list[ChangeRules]:
    lines: list[dict[KeyPath, Any]] = []
    room = 0
    for table in filter(None, tables):
        length = sum(len(each) + len(", ") for each in as_assignments(table))
        if length > room:
            lines.append({})
            room = limits.LINE_LENGTH - len("rule ")
        lines[-1] |= table
        room -= length
    return [ChangeRules(nested(figures)) for figures in lines]


def _entries(changes: Changes) -> Iterator[tuple[KeyPath, Any]]:
    """Yield the changes one entry at a time, so that an error can name the entry at fault."""
    for section, table in changes.items():
        if isinstance(table, dict):
            for key, value in table.items():
                yield (section, key), value
        else:
            yield (section,), table


def _check_keys(known: object, changes: Changes, path: KeyPath, is_taken: Callable[[str], bool]) -> None:
    """Refuse any key in the changes, however deep, that is neither in the rule tables nor a valid new type.

    `known` is the part of the rules that lies at `path`, and `is_taken` tells whether a new type's code is in use.
    """
    for key, value in changes.items():
        name = ".".join((*path, key))
        keys = known if isinstance(known, dict) else getattr(known, "__struct_fields__", ())
        if key in keys:
            inner = known[key] if isinstance(known, dict) else getattr(known, key)
        elif len(path) == 1 and path[0] in _OPEN_TABLES:
            if not isinstance(value, dict) or "name" not in value:
                raise Refusal(
                    f"`{name}` is not a type yet, and a new one needs a `name`.{did_you_mean(key, list(keys))}"
                )
            if not _TYPE_CODE.fullmatch(key) or is_taken(key):
                raise Refusal(
                    f"`{name}` cannot be a new type. Use 2 to 20 small letters or digits, in a word not yet in use."
                )
            inner = _OPEN_TABLES[path[0]]
        else:
            advice = did_you_mean(key, list(keys)) or " `fizzle rules` prints them all."
            raise Refusal(f"`{name}` is not a house-rule key.{advice}")
        if isinstance(value, dict):
            _check_keys(inner, value, (*path, key), is_taken)


def in_plain_words(cause: str) -> str:
    for complaint, words in _COMPLAINTS.items():
        match = re.match(complaint, cause)
        if match:
            return match.expand(words)
    return f"cannot have that value: {cause}"


def table_problems(new: Rules) -> Iterator[tuple[str, str]]:
    """Yield (dotted key, complaint) for each impossible figure in the rules, apart from the unit and Ogre types."""
    fizzle = new.fizzle
    tracking = new.tracking
    if not fizzle.failure_up_to <= fizzle.second_stage_up_to <= fizzle.reduced_up_to:
        yield "fizzle.second_stage_up_to", "must lie between `failure_up_to` and `reduced_up_to`"
    if len(tracking.from_hexes) != len(tracking.bonus) or len(tracking.bonus) > 20:
        yield "tracking.bonus", "must have as many figures as `from_hexes`, and at most 20"
    if list(tracking.from_hexes) != sorted(set(tracking.from_hexes)):
        yield "tracking.from_hexes", "must go from the smallest figure to the largest, with no repeats"
    if new.sizes.small_building_up_to > new.sizes.medium_building_up_to:
        yield "sizes.small_building_up_to", "must not be more than `medium_building_up_to`"
    for column, row in new.combat.items():
        if len(row.split()) != 6 or not {"NE", "D", "X"}.issuperset(row.split()):
            yield f"combat.{column}", "must have six results, each NE, D or X"
    for name, row in new.blast.items():
        if len(row.split()) > 20 or not {"NE", "X", *new.combat}.issuperset(row.split()):
            yield f"blast.{name}", f"must have at most 20 results, each one of {listed(['X', 'NE', *new.combat])}"
