"""Reading who shoots, or who holds fire."""

from collections.abc import Sequence

from fizzle.core.errors import Ambiguous, Choice, Malformed, Outdated, Refusal
from fizzle.core.language.phrases.flight.ogre_weapons import (
    ask_whose_weapon,
    at_end_of_item,
    match_part,
    ogre_of_type,
    read_weapons,
    take_weapon,
)
from fizzle.core.language.phrases.forces import Force, read_count, read_force, read_force_or_unit
from fizzle.core.language.phrases.names import read_unit, take_unit
from fizzle.core.language.phrases.roster_doubts import (
    ask_about_next_type,
    at_the_ogre,
    is_bare_plural,
    is_named,
    placed_or_new,
    read_the_ogre,
)
from fizzle.core.language.phrases.type_names import match_type, starts_a_type
from fizzle.core.language.phrases.vocabulary import PART_WORDS
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.game import Game
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import Unit
from fizzle.core.rules.board.recruiting import living, placed_instead
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.position import Whereabouts
from fizzle.core.rules.interception.eligibility import why_silent
from fizzle.core.rules.interception.selection import Everyone, Named, Shooters, Unlisted
from fizzle.core.wording import counted


def read_volley(reader: Reader, draft: Draft) -> list[tuple[Shooters, Whereabouts]]:
    """Read the shooters of a `fire` line, each with where in the flight it shoots."""
    placed: list[tuple[Shooters, Whereabouts]] = []
    items = list(_read_shooters(reader, draft))
    while reader.more() and reader.peek().word != "=":
        if items and reader.take("at"):
            where = read_place(reader)
            placed += [(item, where) for item in items]
            items = []
        elif not _take_verb(reader, draft.game):
            take_plus(reader, draft.game)
            items += _read_shooters(reader, draft)
    return placed + [(item, Whereabouts()) for item in items]


def _take_verb(reader: Reader, game: Game) -> bool:
    """Move past the last word of `2 GEVs shoot`, and say whether it was there."""
    word = reader.peek().word
    is_a_name = word in game.units or word in game.rules.types
    if is_a_name or reader.peek(1).word not in ("", "at", "="):
        return False
    return reader.take("shoot", "shoots", "fire", "fires") is not None


def take_plus(reader: Reader, game: Game) -> bool:
    """Move past a `+` that joins shooters, and say whether it was there."""
    return "+" not in game.units and reader.take("+") is not None


def at_shooters(reader: Reader, game: Game) -> bool:
    """Whether shooters come next in the line. The reader does not move."""
    ahead = reader.fork()
    if ahead.take("all") or take_unit(ahead, game):
        return True
    try:
        count = read_count(ahead, game)
        if ahead.take("needs", "need") or ahead.match(PART_WORDS)[0] or take_unit(ahead, game):
            return True
        if not at_the_ogre(ahead, game):
            read_force(ahead, game, count)
    except Ambiguous:
        return True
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
    if "fire" not in game.units:
        reader.take("fire")
    while reader.more():
        start = reader.position
        if reader.take("all") and reader.peek().text.casefold() not in game.units:
            items.append(_read_all(reader, game, start))
        elif at_the_ogre(reader, game):
            items += read_weapons(reader, game, read_the_ogre(reader, game, None))
        else:
            items += read_weapons(reader, game, read_unit(reader, game))
    return items


def _read_shooters(reader: Reader, draft: Draft) -> Sequence[Shooters]:
    """Read one item of a `fire` line: `all`, a unit, so many of a type, or bare shots such as `3 needs 11`."""
    game, start = draft.game, reader.position
    if reader.take("all"):
        return [_read_all(reader, game, start)]
    count = read_count(reader, game)
    if reader.take("needs", "need"):
        return [Unlisted(_read_needs(reader), count or 1)]
    part, length = match_part(reader, game)
    if part and length > match_type(reader, game)[1]:
        if part == Part.MISSILE:
            raise Refusal(
                "`missile` is ambiguous. Type `msl` for a Missile Tank, or `ogre-missile`, or `NAME missile`."
            )
        raise Refusal(f"`{part}` needs an Ogre's name before it, as in `fire Thor {part}`.")
    found: Force | Unit
    if at_the_ogre(reader, game):
        found = read_the_ogre(reader, game, count)
    else:
        found = read_force_or_unit(reader, game, count)
    items: Sequence[Shooters]
    if isinstance(found, Unit):
        items = read_weapons(reader, game, found)
    else:
        ask_about_next_type(reader, game, found)
        count = found.whole.number
        items = _after_a_type(reader, draft, found, start)
    if reader.peek().word in ("needs", "need"):
        raise _extra_or_instead(reader, start, count or 1)
    return items


def _read_needs(reader: Reader) -> int:
    needs = reader.number("the total that it needs")
    if not 2 <= needs <= 20:
        raise Refusal(f"A shot needs from 2 to 20, not {needs}. Try `fire 3 needs 11`.")
    return needs


def _extra_or_instead(reader: Reader, start: int, count: int) -> Ambiguous:
    """Read the `needs 11` of `3 gev needs 11`, and return the question of whose shots need that."""
    shooters = reader.since(start)
    reader.advance()
    needs = _read_needs(reader)
    extra = reader.rewritten(start, f"{shooters}, 1 needs {needs}")
    instead = reader.rewritten(start, f"{count} needs {needs}")
    return Ambiguous(
        reader.since(start),
        Choice(f"{shooters} as usual, and one more shot that needs {needs}", extra),
        Choice(f"just {counted(count, 'shot')}, needing {needs}", instead),
        released=True,
    )


def _read_all(reader: Reader, game: Game, start: int) -> Everyone:
    """Read what follows `all`, and return every shooter, or every one of a type, as in `all gev`.

    `start` is the position of the `all`. Raise `Ambiguous` if a name, a count or a second type follows.
    """
    if at_end_of_item(reader) or (reader.peek().word not in game.units and reader.take("units", "shots")):
        return Everyone()
    if reader.peek().word == "all" and "all" not in game.units:
        doubled = reader.peek()
        raise Outdated("`all` is there twice. Type it once.", reader.edited((doubled.start, doubled.end, ", all")))
    reader.take("of")
    reader.take("the")
    is_bare = reader.position == start + 1
    everyone = "all,"
    if reader.peek(start - reader.position - 1).word not in ("", "f", "fire", ",", ";", "and", "+"):
        everyone = ", all,"  # Straight after a shooter, `all` would mean all of that shooter.
    if reader.peek().word in game.units or reader.peek().word[:1].isdigit():
        word = reader.peek().text
        raise Ambiguous(
            f"all {word}",
            Choice(f"everyone, and `{word}` as well", reader.rewritten(start, everyone)),
            Choice(f"`{word}` without the others", reader.rewritten(start, "")),
            released=is_bare,
        )
    type_start = reader.position
    force = read_force(reader, game, None)
    if match_type(reader, game)[0] and reader.peek().word not in game.units:
        first, second = reader.since(type_start), reader.peek().text
        choices = [
            Choice(f"all of both {first} and {second}", reader.rewritten(start, f"all {first}, all")),
            Choice(f"all {first}, and {second} as usual", reader.rewritten(start, f"all {first},")),
        ]
        if is_bare:
            apart = reader.rewritten(start, f"{everyone} {first},")
            choices.insert(0, Choice(f"everyone, and another {first} and {second}", apart))
        raise Ambiguous(f"{reader.since(start)} {second}", *choices, released=is_bare)
    if force.number:
        raise Refusal(f"`{reader.since(start)}` has both `all` and a count. Give one.")
    return Everyone(force.code)


def _after_a_type(reader: Reader, draft: Draft, force: Force, start: int) -> Sequence[Shooters]:
    """Read any `all`, `/off` or weapons that follow a type in a `fire` line, and return the shooters that they mean.

    Raise `Ambiguous` if it is unclear which units those are. Naming an Ogre's weapon may add that Ogre to the roster.
    """
    game, words = draft.game, reader.since(start)
    kind = game.rules.types[force.code].kind
    if reader.peek().word == "all" and at_end_of_item(reader, 1):
        reader.advance()
        if force.number or not living(game, force.code):
            raise Ambiguous(
                reader.since(start),
                Choice(f"{words}, and everyone else", reader.rewritten(start, f"{words}, all")),
                Choice(f"just {words}", reader.rewritten(start, words)),
                released=True,
            )
        return [Everyone(force.code)]
    if kind == "weapon":
        ask_whose_weapon(reader.fork(), game, force, start)
    if kind == "ogre" and take_weapon(reader.fork(), game):
        ogre = ogre_of_type(reader, draft, force, start)
        return read_weapons(reader, draft.game, ogre)
    has_a_route = bool(game.flying and game.missile.route)
    if "/off" not in game.units and reader.take("/off"):
        if has_a_route and any(unit.type == force.code and unit.hex for unit in game.units.values()):
            raise Refusal(f"On a route, `{force.code}` means those on the map. Leave out `/off`, or give a name.")
        return [force.whole]
    if is_bare_plural(force, words) and len(living(game, force.code)) > 1:
        raise Ambiguous(
            words,
            Choice(f"one {force.code}", reader.rewritten(start, f"1 {force.code}")),
            Choice(f"every {force.code}", reader.rewritten(start, _ended(reader, f"all {force.code}"))),
            released=True,
        )
    if not has_a_route:
        placed = placed_instead(game, force.whole, lambda unit: _is_free_to_shoot(reader, game, unit))
        if placed:
            raise placed_or_new(reader, start, force.whole, placed)
    return [force.whole]


def _ended(reader: Reader, words: str) -> str:
    """Return the words, with a comma after them if another item would otherwise run into them."""
    if at_end_of_item(reader):
        return words
    return f"{words},"


def _is_free_to_shoot(reader: Reader, game: Game, unit: Unit) -> bool:
    """Whether a unit can shoot, and is named neither in this line nor in an earlier one about this missile."""
    guns = [order.gun for order in game.flight.orders] + [each.shot.gun for each in game.flight.rolled]
    is_taken = any(gun and gun.unit == unit.name for gun in guns) or is_named(reader, unit)
    return not (is_taken or why_silent(game, unit))
