"""What a unit is worth in victory points, and what a detonation scores by harming it."""

from msgspec.structs import replace

from fizzle.core.errors import Refusal
from fizzle.core.model.events.board import UnitsSet
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import Unit
from fizzle.core.model.tables import MOST_POINTS, Rules
from fizzle.core.rules.draft import Draft
from fizzle.core.wording import counted, quoted


def points_of(rules: Rules, unit: Unit) -> int:
    """Return the points of a whole unit, or of one squad of infantry: its own if it has any, or else its type's."""
    if unit.points is not None:
        return unit.points
    return rules.types[unit.type].points


def set_points(draft: Draft, unit: Unit, points: int) -> None:
    if not 0 <= points <= MOST_POINTS:
        raise Refusal(f"Points run from 0 to {MOST_POINTS}, as in `set {quoted(unit.name)} points 30`.")
    changed = replace(unit, points=points)
    draft.add(UnitsSet((changed,)))
    draft.say(f"{unit.name} is worth {points_in_words(draft.game.rules, changed)}.")


def points_in_words(rules: Rules, unit: Unit) -> str:
    """Say what a unit is worth, such as `6 points` or `2 points a squad`."""
    points = counted(points_of(rules, unit), "point")
    if "squads" in unit.strength:
        return f"{points} a squad"
    return points


def points_lost(rules: Rules, before: Unit, after: Unit) -> int:
    """Return the victory points that a detonation scores by reducing a unit from `before` to `after`.

    A survivor scores only its lost squads or Ogre parts, and a destroyed unit all that it was still worth.
    """
    if after.alive:
        return points_of_pieces(rules, before, after)
    return points_left(rules, before)


def points_of_pieces(rules: Rules, before: Unit, after: Unit) -> int:
    """Return the points of the squads or Ogre parts that a unit has lost. No other unit scores piece by piece."""
    if before.type in rules.ogres:
        return _points_of_parts(rules, before.strength, after.strength)
    return points_of(rules, before) * (before.strength.get("squads", 0) - after.strength.get("squads", 0))


def points_left(rules: Rules, unit: Unit) -> int:
    points = points_of(rules, unit)
    if unit.type in rules.ogres:
        whole = {part.value: getattr(rules.ogres[unit.type], part) for part in Part if part in unit.strength}
        return max(0, points - _points_of_parts(rules, whole, unit.strength))
    return points * unit.strength.get("squads", 1)


def _points_of_parts(rules: Rules, before: dict[str, int], after: dict[str, int]) -> int:
    return sum(getattr(rules.points, part) * max(0, had - after[part]) for part, had in before.items())


def is_own(side: str | None, unit: Unit) -> bool:
    return side is not None and unit.side == side


def lacks_points(rules: Rules, unit: Unit) -> bool:
    """Whether the unit is worth nothing only because nobody has given it points, as a command post is at first."""
    return unit.points is None and not rules.types[unit.type].points
