"""Reading an Ogre's weapons, and whose they are, in a `fire` or `hold` line."""

from typing import Literal

from fizzle.core.errors import Ambiguous, Choice, Outdated, Refusal
from fizzle.core.language.phrases.forces import Force, read_count
from fizzle.core.language.phrases.names import take_unit
from fizzle.core.language.phrases.type_names import match_type
from fizzle.core.language.phrases.vocabulary import PART_NAMES, PART_WORDS
from fizzle.core.language.tokens.reader import Phrases, Reader
from fizzle.core.model.game import Game
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import Unit
from fizzle.core.model.tables import LOOSE_MISSILE
from fizzle.core.model.warheads import Gun
from fizzle.core.rules.board.recruiting import living
from fizzle.core.rules.board.roster import Recruits, enlist
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.interception.eligibility import SPENT_WHEN_FIRED, shots_left
from fizzle.core.rules.interception.selection import Named
from fizzle.core.wording import quoted


def at_end_of_item(reader: Reader, ahead: int = 0) -> bool:
    """Whether one item of a list of shooters ends here, or that many tokens further on."""
    return reader.peek(ahead).word in (",", ";", "and", "at", "=", "+") or not reader.peek(ahead).text


def match_part(reader: Reader, game: Game) -> tuple[str | None, int]:
    """Return the Ogre part that comes next and its length in words, without moving the reader.

    An unreserved name for a part, such as `antipersonnel`, does not count if a unit has one of its words as a name.
    """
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
    """Read any weapons that follow an Ogre's name, and return an item for each, or else one for the whole unit."""
    items: list[Named] = []
    while game.type_of(unit).kind == "ogre":
        start = reader.position
        after_a_break = bool(items) and reader.at_a_break and reader.more()
        if not items and reader.peek().word not in game.units:
            reader.take("fires", "shoots")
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


def ask_whose_weapon(ahead: Reader, game: Game, force: Force, start: int) -> None:
    """Raise `Ambiguous` if an Ogre's name follows the weapon that was just read, as in `main Thor`."""
    words = ahead.since(start)
    owner = take_unit(ahead, game)
    if not owner or game.type_of(owner).kind != "ogre":
        return
    name, part = quoted(owner.name), force.code
    if force.code == LOOSE_MISSILE:
        part = Part.MISSILE
    raise Ambiguous(
        ahead.since(start),
        Choice(f"some other Ogre's {part}, and {owner.name} as well", ahead.rewritten(start, f"{words}, {name}")),
        Choice(f"{owner.name}'s own {part}", ahead.rewritten(start, f"{name} {force.number or ''} {part}")),
        released=True,
    )


def ogre_of_type(reader: Reader, draft: Draft, force: Force, start: int) -> Unit:
    """Return the Ogre that the `mk5` of `mk5 main` stands for, adding one to the roster if it has none.

    Raise `Ambiguous` if it has several, and refuse a count above 1.
    """
    words, apart = reader.since(start), reader.rewritten(start, f"{reader.since(start)},")
    if (force.number or 1) > 1:
        raise Outdated(f"Weapons are fired one Ogre at a time. Name each, as in `fire {force.code}-1 main`.", apart)
    ogres = living(draft.game, force.code) or enlist(draft, Recruits(force.code, 1))
    if len(ogres) == 1:
        return ogres[0]
    raise Ambiguous(
        f"{words} {reader.peek().text}",
        Choice(f"a whole {force.code}, and some other Ogre's weapon", apart),
        *(Choice(f"{ogre.name}'s weapon", reader.rewritten(start, quoted(ogre.name))) for ogre in ogres),
        released=True,
    )
