"""Reading who shoots, or who holds fire."""

from collections.abc import Sequence
from typing import Literal

from fizzle.core.errors import Malformed, Refusal, TwoMeanings
from fizzle.core.language.phrases.forces import Force, read_count, read_force, read_force_or_unit
from fizzle.core.language.phrases.names import read_unit, take_unit
from fizzle.core.language.phrases.type_names import match_type, starts_a_type
from fizzle.core.language.phrases.vocabulary import PART_NAMES, PART_WORDS
from fizzle.core.language.tokens.reader import Phrases, Reader
from fizzle.core.model.game import Game
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import Unit
from fizzle.core.model.warheads import Gun
from fizzle.core.rules.board.recruiting import the_one_ogre
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.position import Whereabouts
from fizzle.core.rules.interception.eligibility import SPENT_WHEN_FIRED, shots_left
from fizzle.core.rules.interception.selection import Everyone, Named, Shooters, Unlisted
from fizzle.core.wording import quoted


def read_volley(reader: Reader, draft: Draft) -> list[tuple[Shooters, Whereabouts]]:
    """Read the shooters of a `fire` line, each with where in the flight it shoots."""
    placed: list[tuple[Shooters, Whereabouts]] = []
    items = list(_read_shooters(reader, draft))
    while reader.more() and reader.peek().word != "=":
        if items and reader.take("at"):
            where = read_place(reader)
            placed += [(item, where) for item in items]
            items = []
        else:
            items += _read_shooters(reader, draft)
    return placed + [(item, Whereabouts()) for item in items]


def at_shooters(reader: Reader, game: Game) -> bool:
    """Whether shooters come next in the line. The reader does not move."""
    ahead = reader.fork()
    if ahead.take("all") or take_unit(ahead, game):
        return True
    try:
        count = read_count(ahead, game)
        if ahead.take("needs", "need") or ahead.match(PART_WORDS)[0] or take_unit(ahead, game):
            return True
        read_force(ahead, game, count)
    except Malformed:
        return False
    except Refusal:
        # They are shooters, though wrongly counted, and `fire` will say how.
        return any(starts_a_type(ahead.peek(near).word, game.rules) for near in (-2, -1, 0))
    return True


def read_place(reader: Reader) -> Whereabouts:
    """Read a place in the flight, as a hex or as a distance from the launch."""
    if reader.at_large_number() or reader.at_hex():
        return Whereabouts(hex=reader.hex())
    return Whereabouts(flown=reader.distance())


def read_holders(reader: Reader, game: Game) -> list[Named | Everyone]:
    """Read who holds fire, from the rest of a `hold` line."""
    items: list[Named | Everyone] = []
    while reader.more():
        start = reader.position
        if reader.take("all") and reader.peek().text.casefold() not in game.units:
            items.append(_read_all(reader, game, start))
        else:
            items += _read_weapons(reader, game, read_unit(reader, game))
    return items


def _read_shooters(reader: Reader, draft: Draft) -> Sequence[Shooters]:
    """Read one item of a `fire` line: `all`, shots that no table covers, a unit, or so many of a type."""
    game, start = draft.game, reader.position
    if reader.take("all"):
        return [_read_all(reader, game, start)]
    count = read_count(reader, game)
    if reader.take("needs", "need"):
        return [Unlisted(_read_needs(reader), count or 1)]
    part, length = _match_part(reader, game)
    if part and length > match_type(reader, game)[1]:
        if part == Part.MISSILE:
            raise Refusal(
                "`missile` is ambiguous. Type `msl` for a Missile Tank, or `ogre-missile`, or `NAME missile`."
            )
        raise Refusal(f"`{part}` needs an Ogre's name before it, as in `fire Thor {part}`.")
    found = read_force_or_unit(reader, game, count)
    items: Sequence[Shooters]
    if isinstance(found, Unit):
        items = _read_weapons(reader, game, found)
    else:
        items = _after_a_type(reader, draft, found, start)
    if reader.peek().word in ("needs", "need"):
        shooters = reader.since(start)
        reader.advance()
        needs = _read_needs(reader)
        raise TwoMeanings(
            reader.since(start),
            f"For shots that need {needs} instead, type `fire {count or 1} needs {needs}`",
            f"For one more shot, `fire {shooters}, 1 needs {needs}`",
        )
    return items


def _read_needs(reader: Reader) -> int:
    needs = reader.number("the total that it needs")
    if not 2 <= needs <= 20:
        raise Refusal(f"A shot needs from 2 to 20, not {needs}. Try `fire 3 needs 11`.")
    return needs


def _at_end_of_item(reader: Reader, ahead: int = 0) -> bool:
    return reader.peek(ahead).word in (",", ";", "and", "at", "=") or not reader.peek(ahead).text


def _read_all(reader: Reader, game: Game, start: int) -> Everyone:
    """Read what follows `all`: nothing, or a type, as in `all gev`."""
    if _at_end_of_item(reader) or (reader.peek().word not in game.units and reader.take("units", "shots")):
        return Everyone()
    reader.take("of")
    reader.take("the")
    word = reader.peek().text
    if reader.peek().word in game.units or reader.peek().word[:1].isdigit():
        raise TwoMeanings(
            f"all {word}", f"For `{word}` alone, leave out `all`", "For everyone as well, put a comma after `all`"
        )
    force = read_force(reader, game, None)
    if match_type(reader, game)[0] and reader.peek().word not in game.units:
        first, second = reader.since(start), reader.peek().text
        raise TwoMeanings(
            f"{first} {second}", f"For all of both, type `{first}, all {second}`", f"For one, `{first}, 1 {second}`"
        )
    return Everyone(force.code)


def _after_a_type(reader: Reader, draft: Draft, force: Force, start: int) -> Sequence[Shooters]:
    """Read any `all` or weapons that follow a type in a `fire` line, and return the shooters that they mean."""
    game, words = draft.game, reader.since(start)
    kind, before = game.rules.types[force.code].kind, reader.position
    if reader.peek().word == "all" and _at_end_of_item(reader, 1):
        if force.number:
            raise TwoMeanings(f"{words} all", "For just those, leave out `all`", "For everyone, type `fire all`")
        reader.advance()
        return [Everyone(force.code)]
    if kind == "weapon" and (owner := take_unit(reader, game)) and game.type_of(owner).kind == "ogre":
        name = quoted(owner.name)
        raise TwoMeanings(
            reader.since(start),
            f"For its own weapon, type `fire {name} {words}`",
            "For another Ogre's, put a comma between",
        )
    reader.position = before
    if kind == "ogre" and _take_weapon(reader, game):
        reader.position = before
        if (force.number or 1) > 1:
            raise Refusal(f"Weapons are fired one Ogre at a time. Name each, as in `fire {force.code}-1 main`.")
        ogre = the_one_ogre(draft, force.code)
        return _read_weapons(reader, draft.game, ogre)
    is_plural = force.number is None and words.casefold().endswith("s")
    if is_plural and sum(unit.type == force.code and unit.alive for unit in game.units.values()) > 1:
        draft.warn(f"`{words}` is read as one. For all of them, type `fire all {force.code}`.")
    return [force.whole]


def _match_part(reader: Reader, game: Game) -> tuple[str | None, int]:
    """Return the Ogre part that comes next and its length in words. A unit's name hides a part's informal name."""
    _, length = reader.match(PART_WORDS)
    if any(reader.peek(ahead).word in game.units for ahead in range(length)):
        return reader.match(Phrases(PART_NAMES))
    return reader.match(PART_WORDS)


def _take_weapon(reader: Reader, game: Game) -> tuple[str, int | Literal["all"] | None] | None:
    """Read one of an Ogre's weapons if it comes next, such as `2 missile`, and return it with its count."""
    start = reader.position
    count: int | Literal["all"] | None = "all"
    if not reader.take("all"):
        count = read_count(reader, game)
    part, length = _match_part(reader, game)
    if not part or length < match_type(reader, game)[1]:
        reader.position = start
        return None
    if part not in game.rules.weapons:
        raise Refusal(f"An Ogre's {part} cannot intercept. Use main, secondary, missile or rack.")
    reader.position += length
    return part, count


def _read_weapons(reader: Reader, game: Game, unit: Unit) -> list[Named]:
    """Read the weapons that follow an Ogre's name. If there are none, the unit shoots as a whole."""
    items: list[Named] = []
    while game.type_of(unit).kind == "ogre":
        start = reader.position
        after_a_break = bool(items) and reader.at_a_break and reader.more()
        weapon = _take_weapon(reader, game)
        if weapon is None or (after_a_break and any(item.part == weapon[0] for item in items)):
            reader.position = start
            break
        part, count = weapon
        if count == "all":
            count = shots_left(game, Gun(unit.name, part)) if part in SPENT_WHEN_FIRED else None
        items.append(Named(unit, part, count))
    if reader.peek().word == "all" and _at_end_of_item(reader, 1):
        reader.advance()
    return items or [Named(unit)]
