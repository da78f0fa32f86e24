"""Words that leave open which units are meant. Shooters and caught units share them."""

from collections.abc import Sequence

from fizzle.core.errors import Ambiguous, Choice, Refusal
from fizzle.core.language.phrases.forces import Force, read_force
from fizzle.core.language.phrases.run_together import question_two_types
from fizzle.core.language.phrases.type_names import match_type
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.rules.board.roster import OfType
from fizzle.core.wording import listed, quoted

_OGRE = ("ogre", "ogres", "ogre's")


def at_the_ogre(reader: Reader, game: Game) -> bool:
    """Whether `ogre` or `the ogre` comes next, with no model such as `mk5`, and is no unit's name. Nothing is read."""
    ahead = reader.fork()
    if ahead.peek().word not in game.units:
        ahead.take("the", "an")
    word = ahead.peek().word
    return word in _OGRE and word.removesuffix("'s") not in game.units and not match_type(ahead, game)[0]


def read_the_ogre(reader: Reader, game: Game, count: int | None) -> Unit:
    """Read `ogre`, and return the one surviving Ogre on the roster. Raise `Ambiguous` if there are several.

    Refuse if there is none, if the word is plural, or if the `count` that was read before it is more than 1.
    """
    start = reader.position
    reader.take("the", "an")
    is_plural = reader.advance().word == "ogres" or (count or 1) > 1
    ogres = [unit for unit in game.units.values() if game.type_of(unit).kind == "ogre" and unit.alive]
    if is_plural or not ogres:
        raise Refusal("Which mark of Ogre? Type it in place of `ogre`, as in `mk3` or `mk5`. `help types` lists them.")
    if len(ogres) == 1:
        return ogres[0]
    words = reader.since(start)
    if count:
        start -= 1
    choices = [
        Choice(f"{ogre.name}, a {game.type_of(ogre).name}", reader.rewritten(start, quoted(ogre.name)))
        for ogre in ogres
    ]
    raise Ambiguous(words, *choices, released=False)


def ask_about_next_type(reader: Reader, game: Game, force: Force) -> None:
    """Raise `Ambiguous` if the type just read and the next may be one unit, as in `2 heavy gevs`."""
    code, _ = match_type(reader, game)
    if code is None or reader.peek().word in game.units:
        return
    if "weapon" not in (game.rules.types[force.code].kind, game.rules.types[code].kind):
        question_two_types(reader, game, force, read_force(reader.fork(), game, None))


def is_bare_plural(force: Force, words: str) -> bool:
    """Whether a type was written in the plural and with no count, as `gevs` is."""
    return force.number is None and words.casefold().endswith("s") and not words.casefold().endswith(force.code)


def is_named(reader: Reader, unit: Unit) -> bool:
    """Whether the unit's name stands anywhere in the line."""
    whole = reader.fork()
    whole.position = 0
    return any(token.text.casefold() == unit.key for token in whole.upcoming())


def with_count(units: OfType) -> str:
    """Write so many of a type as a line would, such as `hvy` or `2 hvy`."""
    if (units.number or 1) == 1:
        return units.code
    return f"{units.number} {units.code}"


def placed_or_new(reader: Reader, start: int, wanted: OfType, placed: Sequence[Unit], marks: str = "") -> Ambiguous:
    """Return the question of whether the type just read, from token `start`, means new units or the `placed` ones.

    `marks` are the suffixes that either meaning keeps, such as `/f`.
    """
    by_name = ", ".join(f"{quoted(unit.name)}{marks}" for unit in placed)
    new = f"{with_count(wanted)}{marks}/off"
    return Ambiguous(
        reader.since(start),
        Choice(f"{wanted.number or 1} more {wanted.code}, off the map", reader.rewritten(start, new)),
        Choice(f"{listed(unit.name for unit in placed)} on the map", reader.rewritten(start, by_name)),
        released=True,
    )
