"""Units are numbered as they are added, so one more or fewer renames those that follow. Later lines must follow."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from fizzle.core.model.game import Game
from fizzle.core.model.set_aside import LeftOut, Premise

_NUMBERED_NAME = re.compile(r"(?<![\w-])([\w-]*?[a-z][\w-]*?)(?: ?#)?([0-9]+)(?![\w-])", re.IGNORECASE)


def new_names(then: Premise, before: Game, after: Game) -> dict[str, str]:
    """By old name, the units that a line has just added under other names than it first did."""
    old = [name for act, name in then.acts if act == "add"]
    new = [unit.name for key, unit in after.units.items() if key not in before.units]
    if len(old) != len(new):
        return {}
    return {was: now for was, now in zip(old, new, strict=True) if was != now and _stem(was) == _stem(now)}


def _stem(name: str) -> str:
    return name.removeprefix("former-").rstrip("0123456789")


def with_new_names(line: LeftOut, names: Mapping[str, str]) -> LeftOut:
    """A name that has passed to another unit is spoilt, so that no line or die reaches that unit by it."""
    names = {now: f"former-{now}" for now in names.values()} | dict(names)

    def renamed(text: str) -> str:
        return _NUMBERED_NAME.sub(lambda found: names.get((found[1] + found[2]).casefold(), found[0]), text)

    if line.order.casefold().startswith("note"):
        return line
    premise = replace(
        line.premise,
        acts=tuple((act, renamed(name)) for act, name in line.premise.acts),
        units=tuple(replace(unit, name=renamed(unit.name)) for unit in line.premise.units),
    )
    throws = (replace(each, purpose=replace(each.purpose, target=renamed(each.purpose.target))) for each in line.throws)
    return replace(line, text=renamed(line.text), order=renamed(line.order), throws=tuple(throws), premise=premise)
