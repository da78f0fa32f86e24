"""House rules: checking a change to the tables, and applying it from here on."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct, ValidationError

from fizzle.core import limits
from fizzle.core.errors import Refusal, did_you_mean
from fizzle.core.memo import remember_recent
from fizzle.core.model.board_events import RulesChanged
from fizzle.core.model.standard import STANDARD
from fizzle.core.model.tables import Changes, OgreType, Rules, UnitType
from fizzle.core.rules.draft import Draft
from fizzle.core.wording import listed

KeyPath = tuple[str, ...]

_OPEN_TABLES: dict[str, type[Struct]] = {"units": UnitType, "ogres": OgreType}
_TYPE_CODE = re.compile(r"[a-z][a-z0-9]{1,19}")
_UNIT_ROWS = ("D0", "D1", "D2", "D3", "infantry", "ogre")


def change_rules(draft: Draft, changes: Changes, is_taken: Callable[[str], bool]) -> None:
    rules = draft.game.rules
    changed = checked(rules, changes, lambda code: is_taken(code) or code in draft.game.units)
    differing = differences(rules, changed)
    if not differing:
        draft.say("The game already plays by that rule.")
        return
    draft.add(RulesChanged(nested(differing)))
    draft.say(f"House rules from now on: {', '.join(as_assignments(differing))}.", "note")


def checked(rules: Rules, changes: Changes, is_taken: Callable[[str], bool]) -> Rules:
    """The rules with those changes, or a refusal that names the key at fault."""
    _check_keys(rules, changes, (), is_taken)
    for path, value in _pieces(changes):
        try:
            rules.with_changes(nested({path: value}))
        except (ValidationError, TypeError) as error:
            cause, _, place = str(error).partition(" - at ")
            name = ".".join(path) + (place.strip("`").partition("[...]")[2] if isinstance(value, dict) else "")
            raise Refusal(f"`{name}` has an impossible value: {cause}. `fizzle rules` prints a valid file.") from None
    changed = rules.with_changes(changes)
    for name, problem in _problems(rules, changed):
        raise Refusal(f"`{name}` is impossible: {problem}.")
    return changed


def differences(old: Rules, new: Rules) -> dict[KeyPath, Any]:
    before = dict(flattened(old.as_tables()))
    return {path: value for path, value in flattened(new.as_tables()) if before.get(path) != value}


def house_rules(rules: Rules) -> list[str]:
    return as_assignments(differences(STANDARD, rules))


@remember_recent
def has_house_rules(rules: Rules) -> bool:
    return rules != STANDARD and bool(house_rules(rules))


def rule_lines(current: Rules, wanted: Rules) -> list[str]:
    """The lines that turn one set of rules into another. A table is never split, so each line is valid alone."""
    tables: dict[tuple[str, ...], dict[tuple[str, ...], Any]] = {}
    for path, value in differences(current, wanted).items():
        tables.setdefault(path[:-1], {})[path] = value
    lines: list[str] = []
    for table in tables.values():
        assignments = ", ".join(as_assignments(table))
        if lines and len(lines[-1]) + len(assignments) + 2 <= limits.LINE_LENGTH:
            lines[-1] += f", {assignments}"
        else:
            lines.append(f"rule {assignments}")
    return lines


def as_assignments(figures: dict[KeyPath, Any]) -> list[str]:
    return [f"{'.'.join(path)} = {json.dumps(value, ensure_ascii=False)}" for path, value in figures.items()]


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


def _pieces(changes: Changes) -> Iterator[tuple[KeyPath, Any]]:
    """The changes in parts small enough that an error in one can be named exactly."""
    for section, table in changes.items():
        if isinstance(table, dict):
            yield from (((section, key), value) for key, value in table.items())
        else:
            yield (section,), table


def _check_keys(known: object, changes: Changes, path: KeyPath, is_taken: Callable[[str], bool]) -> None:
    for key, value in changes.items():
        name = ".".join((*path, key))
        keys = list(known) if isinstance(known, dict) else getattr(known, "__struct_fields__", ())
        if key in keys:
            inner = known[key] if isinstance(known, dict) else getattr(known, key)
        elif len(path) == 1 and path[0] in _OPEN_TABLES:
            if not isinstance(value, dict) or "name" not in value:
                raise Refusal(f"`{name}` is not a type yet, and a new one needs a `name`.{did_you_mean(key, keys)}")
            if not _TYPE_CODE.fullmatch(key) or is_taken(key):
                raise Refusal(
                    f"`{name}` cannot be a new type. Use 2 to 20 small letters and digits that mean nothing else."
                )
            inner = _OPEN_TABLES[path[0]]
        else:
            raise Refusal(
                f"`{name}` is not a house-rule key.{did_you_mean(key, keys) or ' `fizzle rules` prints them all.'}"
            )
        if isinstance(value, dict):
            _check_keys(inner, value, (*path, key), is_taken)


def _problems(old: Rules, new: Rules) -> Iterator[tuple[str, str]]:
    fizzle, tracking = new.fizzle, new.tracking
    if not fizzle.failure_up_to <= fizzle.second_stage_up_to <= fizzle.reduced_up_to:
        yield "fizzle.second_stage_up_to", "it must lie between failure_up_to and reduced_up_to"
    if len(tracking.from_hexes) != len(tracking.bonus) or len(tracking.bonus) > 20:
        yield "tracking.bonus", "it needs one figure for each of from_hexes, and at most 20"
    if list(tracking.from_hexes) != sorted(set(tracking.from_hexes)):
        yield "tracking.from_hexes", "its figures must rise"
    if new.sizes.small_building_up_to > new.sizes.medium_building_up_to:
        yield "sizes.small_building_up_to", "it must not exceed medium_building_up_to"
    for column, row in new.combat.items():
        if len(row.split()) != 6 or not {"NE", "D", "X"}.issuperset(row.split()):
            yield f"combat.{column}", "it needs six results, each NE, D or X"
    for name, row in new.blast.items():
        if len(row.split()) > 20 or not {"NE", "X", *new.combat}.issuperset(row.split()):
            yield f"blast.{name}", f"it takes up to 20 cells, each X, NE or one of {listed(new.combat)}"
    for code, unit in new.units.items():
        yield from ((f"units.{code}.{key}", problem) for key, problem in _unit_problems(unit, old.units.get(code)))
    for code, ogre in new.ogres.items():
        if code in new.units:
            yield f"ogres.{code}", "a unit type has that code too"
        if not ogre.treads:
            yield f"ogres.{code}.treads", "an Ogre needs at least 1"
        if not _is_name(ogre.name):
            yield f"ogres.{code}.name", "it takes 1 to 40 printable characters"


def _is_name(text: str) -> bool:
    return bool(text.strip()) and len(text) <= 40 and text.isprintable()


def _unit_problems(unit: UnitType, old: UnitType | None) -> Iterator[tuple[str, str]]:
    if not _is_name(unit.name):
        yield "name", "it takes 1 to 40 printable characters"
    if unit.kind in ("ogre", "weapon"):
        yield "kind", "Ogres go in the `ogres` table"
    if old and old.kind != unit.kind:
        yield "kind", "a type cannot change its kind; add a new type instead"
    if unit.kind == "building":
        if not unit.sp:
            yield "sp", "a building needs at least 1"
    elif unit.row not in _UNIT_ROWS:
        yield "row", f"it must be a row of the blast table: {listed(_UNIT_ROWS)}"
    elif unit.laser:
        yield "laser", "only a building can be a laser"
