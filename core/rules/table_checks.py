"""Saying what is wrong with an impossible figure in house rules. `type_checks` does so for the types."""

import re
from collections.abc import Iterator

from fizzle.core.model.tables import Rules
from fizzle.core.wording import listed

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
