"""Names: what may serve as one, and reading one."""

import re
from collections.abc import Container

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.language.phrases.type_names import reserved_type_words
from fizzle.core.language.phrases.vocabulary import PART_NAMES, TERRAIN_NAMES
from fizzle.core.language.tokens.board_names import looks_like_a_hex_with_its_board
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import UNIT_STATES, Unit
from fizzle.core.model.tables import Rules
from fizzle.core.rules.board.lookup import find_unit, known_side

# Fixed, not taken from the list of commands: a new word must not outlaw a name in an old script.
_KEYWORDS = """launch nuke fire hold adjust detonate caught skip via scrub turn roll map side unit move remove set
terrain undo redo fix note status help new open rename quit at in to by as and all of offboard needs squad squads sp
cut damaged road rail bridge"""
RESERVED = frozenset(_KEYWORDS.split()).union(UNIT_STATES, TERRAIN_NAMES, PART_NAMES)

_COUNTED = re.compile(r"[0-9]+([^0-9].*)")
_NUMBER = re.compile(r"[-+.]?\d[-+.\d ]*(?<! )[x×]?")


def is_reserved(rules: Rules, word: str) -> bool:
    """Whether the word is a keyword, a type or a number, and so cannot be a name."""
    types = reserved_type_words(rules)
    counted = _COUNTED.fullmatch(word)
    counted_type = counted and (counted[1] in types or counted[1].lstrip("x×") in types)
    return bool(word in RESERVED or word in types or _NUMBER.fullmatch(word) or counted_type)


def read_name(reader: Reader, what: str, known: Container[str] | None = None) -> str:
    """Read a name. `what` says what it is for, in the error if there is none.

    `Tank #1` is read as one name if it is among the `known` names, or if none are given.
    """
    number = reader.take_numbered()
    if number is not None:
        return f"#{number}"
    if not reader.peek().text or reader.peek().word in (",", ";", "=", '"'):
        raise reader.expected(what)
    token = reader.advance()
    whole = f"{token.text} #{reader.numbered()}"
    if token.word and reader.numbered() is not None and (known is None or whole.casefold() in known):
        reader.take_numbered()
        return whole
    return token.text


def read_new_name(reader: Reader, rules: Rules) -> str:
    """Read a name for a new unit, side or missile, and refuse one that could be taken for something else."""
    name = read_name(reader, "a name")
    limits.enforce(len(name), limits.NAME_LENGTH, "a name holds", "characters", "Shorten it.")
    if is_reserved(rules, name.casefold()):
        raise Refusal(f"`{name}` is a type, keyword or number, so it cannot be a name. Choose another.")
    if reader.board and reader.board.layout and looks_like_a_hex_with_its_board(name):
        raise Refusal(f"`{name}` is how a hex is written, so it cannot be a name. Choose another.")
    if not name.isprintable() or '"' in name:
        raise Refusal("A name cannot hold a double quote or an invisible character. Choose another.")
    return name


def read_side(reader: Reader, game: Game) -> str:
    sides = [side.casefold() for side in game.sides]
    name = read_name(reader, "a side", sides)
    return name if name.casefold() in sides else name.rstrip(".")


def take_unit(reader: Reader, game: Game) -> Unit | None:
    """Read a unit's name if one comes next, such as `gev2`, `gev #2`, `Tank #1` or `Thor's`, and return the unit."""
    name, alone = reader.peek().text.casefold(), not reader.peek(1).text
    if not name:
        unit = game.units.get(f"#{reader.numbered()}")
        if unit:
            reader.take_numbered()
        return unit
    reader.position += 1
    number = reader.numbered()
    if alone and number is not None:
        for whole in (f"{name} #{number}", f"{name}{number}", f"{name}-{number}"):
            if whole in game.units and (name not in game.units or "#" in whole):
                reader.take_numbered()
                return game.units[whole]
    for form in (name, name.removesuffix("'s"), name.replace("#", "")):
        if form in game.units and (form == name or not is_reserved(game.rules, name)):
            return game.units[form]
    reader.position -= 1
    return None


def read_unit(reader: Reader, game: Game, what: str = "a unit's name") -> Unit:
    """Read a unit's name and return the unit, or refuse the line."""
    return take_unit(reader, game) or find_unit(game, read_name(reader, what, ()))


def take_group(reader: Reader, game: Game) -> list[Unit] | None:
    """Read `all` or a side's name if one comes next, and return every unit or that side's, including the destroyed.

    A unit's name wins over a side's.
    """
    if reader.take("all"):
        return list(game.units.values())
    if take_unit(reader.fork(), game) or reader.peek().word in (",", ";", "=", '"'):
        return None
    if (reader.peek().text or reader.numbered() is not None) and known_side(game, read_side(reader.fork(), game)):
        side = known_side(game, read_side(reader, game))
        return [unit for unit in game.units.values() if unit.side == side]
    return None
