"""Finding old rolls by the unit or the missile that they were for."""

import re
from itertools import islice

from fizzle.core.model.events.common import Rolled
from fizzle.core.model.record import Record
from fizzle.core.views.units.roster import interceptors, matches

MOST_FOUND = 100


def rolls_found(record: Record, search: str) -> list[Rolled]:
    """Return the latest rolls that mention every word of a search, oldest first.

    `gev` finds gev1 and gev15, but `gev1` finds only gev1.
    """
    patterns = [_pattern(word) for word in search.split()]
    rolls = (roll for _, roll in record.rolls_backwards())
    found = (roll for roll in rolls if _mentions(roll, patterns))
    return list(islice(found, MOST_FOUND))[::-1]


def _pattern(word: str) -> re.Pattern[str]:
    pattern = rf"(?<!\w){re.escape(word)}"
    if word[-1].isdigit():
        pattern += r"(?!\d)"
    return re.compile(pattern, re.IGNORECASE)


def _mentions(roll: Rolled, patterns: list[re.Pattern[str]]) -> bool:
    text = f"{roll.missile} {roll.target} #{roll.number} {roll.text}"
    return all(pattern.search(text) for pattern in patterns)


def is_search_for_rolls(record: Record, search: str) -> bool:
    """Whether a search is meant for the rolls rather than the roster.

    It is if it finds rolls, and either names one unit or missile or matches nothing in the roster.
    """
    game = record.game
    if not search.strip() or not rolls_found(record, search):
        return False
    names = {each.name.casefold() for each in game.missiles} | {each.name.casefold() for each in game.units.values()}
    return search.strip().casefold() in names or not any(matches(game, row, search) for row in interceptors(game))
