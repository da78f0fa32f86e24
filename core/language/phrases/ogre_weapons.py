"""Reading the weapons that follow an Ogre's name in a `fire` or `hold` line."""

from typing import Literal

from fizzle.core.errors import Refusal
from fizzle.core.language.phrases.forces import read_count
from fizzle.core.language.phrases.type_names import match_type
from fizzle.core.language.phrases.vocabulary import PART_NAMES, PART_WORDS
from fizzle.core.language.tokens.reader import Phrases, Reader
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.model.warheads import Gun
from fizzle.core.rules.interception.eligibility import SPENT_WHEN_FIRED, shots_left
from fizzle.core.rules.interception.selection import Named


def at_end_of_item(reader: Reader, ahead: int = 0) -> bool:
    """Whether one item of a list of shooters ends here, or that many tokens further on."""
    return reader.peek(ahead).word in (",", ";", "and", "at", "=", "+") or not reader.peek(ahead).text


def match_part(reader: Reader, game: Game) -> tuple[str | None, int]:
    """Return the Ogre part that comes next and its length in words. A unit's name hides a part's informal name."""
    _, length = reader.match(PART_WORDS)
    if any(reader.peek(ahead).word in game.units for ahead in range(length)):
        return reader.match(Phrases(PART_NAMES))
    return reader.match(PART_WORDS)


def take_weapon(reader: Reader, game: Game) -> tuple[str, int | Literal["all"] | None] | None:
    """Read one of an Ogre's weapons if it comes next, such as `2 missile`, and return it with its count."""
    start = reader.position
    count: int | Literal["all"] | None = "all"
    if not reader.take("all"):
        count = read_count(reader, game)
    part, length = match_part(reader, game)
    if not part or length < match_type(reader, game)[1]:
        reader.position = start
        return None
    if part not in game.rules.weapons:
        raise Refusal(f"An Ogre's {part} cannot intercept. Use main, secondary, missile or rack.")
    reader.position += length
    return part, count


def read_weapons(reader: Reader, game: Game, unit: Unit) -> list[Named]:
    """Read the weapons that follow an Ogre's name. If there are none, the unit shoots as a whole."""
    items: list[Named] = []
    while game.type_of(unit).kind == "ogre":
        start = reader.position
        after_a_break = bool(items) and reader.at_a_break and reader.more()
        weapon = take_weapon(reader, game)
        if weapon is None or (after_a_break and any(item.part == weapon[0] for item in items)):
            reader.position = start
            break
        part, count = weapon
        if count == "all":
            count = shots_left(game, Gun(unit.name, part)) if part in SPENT_WHEN_FIRED else None
        items.append(Named(unit, part, count))
    if reader.peek().word == "all" and at_end_of_item(reader, 1):
        reader.advance()
    return items or [Named(unit)]
