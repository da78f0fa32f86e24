"""Checks on house-ruled types of unit and Ogre: what is impossible, and what is only odd."""

from collections.abc import Iterator, Set

from fizzle.core.memo import remember_and_update
from fizzle.core.model.parts import Part
from fizzle.core.model.tables import Rules, UnitType
from fizzle.core.wording import listed, spoken

Problems = Iterator[tuple[str, str]]
"""Each key at fault, and words to follow it that say what is wrong."""

_UNIT_ROWS = ("D0", "D1", "D2", "D3", "infantry", "ogre")


def type_problems(old: Rules, new: Rules, codes: Set[str]) -> Problems:
    """Yield the key and the reason for each fault in the new rules' types.

    Only the types in `codes` are checked, so it must hold all that may have changed.
    """
    touched = new.only_types(codes)
    for code, unit in touched.units.items():
        for key, problem in _unit_problems(unit, old.units.get(code)):
            yield f"units.{code}.{key}", problem
    for code, ogre in touched.ogres.items():
        if code in touched.units:
            yield f"ogres.{code}", "has the same code as a type of unit. Choose another code"
        if not ogre.treads:
            yield f"ogres.{code}.{Part.TREADS}", "must be at least 1"
    for key, code in _name_keys(touched):
        name = touched.types[code].name
        if not (name.strip() and len(name) <= 40 and name.isprintable()):
            yield key, "must have 1 to 40 printable characters"


def type_warnings(old: Rules, new: Rules, codes: Set[str]) -> Iterator[str]:
    touched = new.only_types(codes)
    for code, unit in touched.units.items():
        before = old.units.get(code)
        for key, reason in _keys_without_effect(unit).items():
            if before and getattr(unit, key) != getattr(before, key):
                yield f"`units.{code}.{key}` has no effect, because {reason}."
    for key, code in _name_keys(touched):
        other = _namesake(old, new, touched, code)
        if other:
            name = touched.types[code].name
            yield f"`{key}` is `{name}`, which also means the type `{other}`. In lines, use `{code}` or `{other}`."


def _name_keys(rules: Rules) -> Iterator[tuple[str, str]]:
    for table, types in (("units", rules.units), ("ogres", rules.ogres)):
        for code in types:
            yield f"{table}.{code}.name", code


def as_typed(name: str) -> str:
    return " ".join(spoken(name.casefold()).split())


def _with_added_names(old: Rules, names: set[str], new: Rules) -> set[str] | None:
    """Return `names`, the codes and names of the old rules' types, with those of the types that the new rules add.

    Return None if an old type changed, so that the set must be built afresh.
    """
    added = new.added_since(old)
    if not added:
        return None
    return names | _names_of(added)


def _names_of(rules: Rules) -> set[str]:
    names = set()
    for code, unit_type in rules.types.items():
        names.add(as_typed(code))
        names.add(as_typed(unit_type.name))
    return names


_names_in_use = remember_and_update(_with_added_names)(_names_of)


def _namesake(old: Rules, new: Rules, touched: Rules, code: str) -> str | None:
    """Return the code of another type whose name or code matches the new name of the type `code`.

    Return None if there is none, or if its name has not changed. `touched` is `new` with only the changed types.
    """
    name = touched.types[code].name
    old_type = old.ogres.get(code) or old.units.get(code)
    if old_type and old_type.name == name:
        return None
    # A name that the old rules did not use can clash only with the types that have changed.
    rivals = touched
    if as_typed(name) in _names_in_use(old):
        rivals = new
    for other, unit_type in rivals.types.items():
        if other != code and as_typed(name) in (as_typed(other), as_typed(unit_type.name)):
            return other
    return None


def _unit_problems(unit: UnitType, old: UnitType | None) -> Problems:
    """Yield the key and the reason for each fault in a unit type.

    `old` is the type before the change, if it existed.
    """
    if unit.kind in ("ogre", "weapon"):
        yield "kind", f"cannot be `{unit.kind}`. Put an Ogre in the `ogres` table"
    if old and old.kind != unit.kind:
        yield "kind", "cannot be changed. Add a new type instead"
    if unit.kind == "building":
        if not unit.sp:
            yield "sp", "must be at least 1 for a building"
    elif unit.row not in _UNIT_ROWS:
        yield "row", f"must be a row of the blast table: {listed(_UNIT_ROWS)}"
    elif unit.laser:
        yield "laser", "is only for a building"


def _keys_without_effect(unit: UnitType) -> dict[str, str]:
    if unit.kind == "building":
        idle = dict.fromkeys(("row", "defence"), "a building's SP decide what harms it. Change `sp` instead")
        return idle | dict.fromkeys(("move", "second_move"), "a building does not move")
    idle = {"sp": "only a building has SP. Change `defence` and `row` instead"}
    if unit.kind == "train":
        idle["defence"] = "spillover cannot harm a train. Change `row` instead"
    return idle
