"""Renaming units in the lines that are set aside.

Units are numbered as they are added, so adding one more or one fewer changes the names of all that follow.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from fizzle.core.model.game import Game
from fizzle.core.model.set_aside import LeftOut, Premise


def new_names(then: Premise, before: Game, after: Game) -> dict[str, str]:
    old = [name for act, name in then.acts if act == "add"]
    new = [unit.name for key, unit in after.units.items() if key not in before.units]
    if len(old) != len(new):
        return {}
    return {was: now for was, now in zip(old, new, strict=True) if was != now and _stem(was) == _stem(now)}


def _stem(name: str) -> str:
    """Return a unit's name without its number or a "former-" prefix."""
    return name.removeprefix("former-").rstrip("0123456789")


def with_new_names(line: LeftOut, names: Mapping[str, str]) -> LeftOut:
    """Return a set-aside line with its units renamed, by a map from old names to new.

    A name that has passed to another unit gains the prefix "former-", so that no line or die reaches that unit by it.
    """
    names = {now: f"former-{now}" for now in names.values()} | dict(names)

    def renamed(name: str) -> str:
        return names.get(name, name)

    premise = replace(
        line.premise,
        acts=tuple((act, renamed(name)) for act, name in line.premise.acts),
        units=tuple(replace(unit, name=renamed(unit.name)) for unit in line.premise.units),
    )
    throws = []
    for throw in line.throws:
        unit, space, part = throw.purpose.target.partition(" ")
        throws.append(replace(throw, purpose=replace(throw.purpose, target=renamed(unit) + space + part)))
    in_its_text = names | {old: renamed(new) for old, new in line.new_names.items()}
    return replace(line, throws=tuple(throws), premise=premise, new_names=in_its_text)
