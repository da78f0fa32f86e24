"""Reading the target of a `table` line: what it is, how far off and in what terrain, in any order."""

import re
from typing import TypeVar

from msgspec.structs import replace

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.language.phrases.blast.caught_items import COVER_LETTERS, STATE_MARKS, take_ground
from fizzle.core.language.phrases.forces import read_count
from fizzle.core.language.phrases.names import take_unit
from fizzle.core.language.phrases.roster_doubts import at_the_ogre, read_the_ogre
from fizzle.core.language.phrases.type_names import match_type, unknown_type
from fizzle.core.language.phrases.vocabulary import TERRAIN_WORDS
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import CLEAR, Ground, Terrain, Unit, UnitState
from fizzle.core.rules.blast.victims import can_be_disabled
from fizzle.core.rules.formulas import full_strength
from fizzle.core.views.tables.one_target import Target

Value = TypeVar("Value")

_FILLERS = ("in", "on", "a", "an", "the", "of", "with", "already", "away", "from", "blast", ":")
_JOINED_SP = re.compile(r"([0-9]+)(sp)")
_EXAMPLE = "`table hvy 3 forest`"


def read_target(reader: Reader, game: Game) -> Target:
    """Read the rest of a `table` line, and return the unit or ground that it asks about, with its distance."""
    words = _Words(reader, game)
    while reader.more():
        words.read_next()
    return words.target()


def _once(old: Value | None, new: Value, what: str) -> Value:
    """Return `new`, or refuse the line if `old` is already set. `what` names the thing, in the plural."""
    if old is not None:
        raise Refusal(f"That gives two {what}. Give one, as in {_EXAMPLE}.")
    return new


class _Words:
    """Gathers what the words of the line say about the target."""

    def __init__(self, reader: Reader, game: Game) -> None:
        self._reader = reader
        self._game = game
        self._unit: Unit | None = None
        self._distance: int | None = None
        self._count: int | None = None
        """The number just before a type. It is the distance if the line gives no other."""
        self._squads: int | None = None
        self._sp: int | None = None
        self._state: UnitState | None = None
        self._terrain: Terrain | None = None
        self._has_road = False
        self._is_damaged = False

    def read_next(self) -> None:
        if self._take_unit() or self._take_ground() or self._take_mark() or self._take_number():
            return
        if not self._reader.take(*_FILLERS):
            raise unknown_type(self._reader, self._game, "a target, a distance or a terrain")

    def _take_unit(self) -> bool:
        reader, game = self._reader, self._game
        unit = take_unit(reader, game)
        if not unit and at_the_ogre(reader, game):
            unit = read_the_ogre(reader, game, None)
        if not unit:
            code, length = match_type(reader, game)
            if not code:
                return False
            reader.position += length
            unit = Unit(game.rules.types[code].name, code, strength=full_strength(game, code))
        self._unit = _once(self._unit, unit, "units")
        return True

    def _take_ground(self) -> bool:
        ground = take_ground(self._reader, self._game)
        if not ground:
            terrain = self._reader.take_phrase(TERRAIN_WORDS)
            if not terrain:
                return False
            ground = Ground(terrain)
        if ground.terrain != "clear" or not ground.road:
            self._terrain = _once(self._terrain, ground.terrain, "terrains")
        self._has_road |= bool(ground.road)
        self._is_damaged |= ground.damaged
        return True

    def _take_mark(self) -> bool:
        """Read a word such as `disabled`, or a mark such as `/f`, if one comes next."""
        word = self._reader.peek().word
        mark = word.removeprefix("/")
        terrain = COVER_LETTERS.get(mark) or TERRAIN_WORDS.meanings.get(mark)
        if word == "damaged":
            self._is_damaged = True
        elif mark in STATE_MARKS:
            self._state = _once(self._state, STATE_MARKS[mark], "states")
        elif terrain and word != mark:
            self._terrain = _once(self._terrain, terrain, "terrains")
        else:
            return False
        self._reader.advance()
        return True

    def _take_number(self) -> bool:
        """Read a distance, a number of squads or a number of SP, if one comes next."""
        reader = self._reader
        joined = _JOINED_SP.fullmatch(reader.peek().word)
        if joined:
            reader.split_next(*joined.groups())
        if reader.take("at", "distance", "range"):
            reader.take("distance", "range")
            self._distance = _once(self._distance, reader.distance(), "distances")
        elif reader.at_number() and reader.peek(1).word == "sp":
            self._read_number_before_sp()
        elif reader.take("sp"):
            self._sp = _once(self._sp, reader.number("a number of SP"), "numbers of SP")
        elif reader.at_number() and reader.peek(1).word in ("squad", "squads"):
            self._squads = _once(self._squads, reader.number("a number of squads"), "numbers of squads")
            reader.advance()
        elif reader.at_number() and not self._at_a_count():
            self._distance = _once(self._distance, reader.distance(), "distances")
        elif self._at_a_count():
            self._count = _once(self._count, read_count(reader, self._game), "counts")
        else:
            return False
        return True

    def _read_number_before_sp(self) -> None:
        """Read `30 sp` as the target's structure points.

        If another number follows, as in `building 2 sp 30`, the larger is the SP and the smaller is the distance.
        """
        reader = self._reader
        sp = reader.number("a number of SP")
        reader.advance()
        if reader.at_number():
            distance, sp = sorted([sp, reader.number("a distance")])
            reader.take("hex", "hexes")
            self._distance = _once(self._distance, distance, "distances")
        self._sp = _once(self._sp, sp, "numbers of SP")

    def _at_a_count(self) -> bool:
        """Whether a number comes next with a type straight after it, as in `3 inf` or `3inf`."""
        ahead = self._reader.fork()
        if ahead.peek().word == "0" or ahead.at_large_number() or not ahead.peek().word[:1].isdigit():
            return False
        return read_count(ahead, self._game) is not None and match_type(ahead, self._game)[0] is not None

    def target(self) -> Target:
        """Return the target that the words describe, or refuse them if they describe none."""
        distance, count = self._distance, self._count
        if distance is None:
            distance, count = count, None
        if distance is None:
            raise Refusal(f"Say how many hexes the target is from the blast, as in {_EXAMPLE}.")
        ground = Ground(self._terrain or "clear", road="intact" if self._has_road else None)
        if self._is_damaged and not ground.burns:
            raise Refusal("Only a town or a forest is `damaged`. A unit is `disabled`, and a building has SP.")
        ground = replace(ground, damaged=self._is_damaged)
        if self._unit:
            if ground == CLEAR and not self._terrain:
                ground = self._game.ground(self._unit.hex)
            return Target(self._as_described(self._unit, count), ground, distance)
        if not (ground.burns or ground.road) or self._state or self._sp or self._squads:
            raise Refusal(f"Say what the target is: a unit, a town, a forest or a road. Try {_EXAMPLE}.")
        return Target(None, ground, distance)

    def _as_described(self, unit: Unit, count: int | None) -> Unit:
        """Return a copy of the unit with the state, squads or SP that the line gives it. `count` may serve as squads.

        Refuse a destroyed unit, and anything that its type cannot have.
        """
        unit_type = self._game.type_of(unit)
        if not unit.alive:
            raise Refusal(f"{unit.name} is destroyed. Ask about its type instead, `{unit.type}`.")
        if self._state == "disabled" and not can_be_disabled(unit_type):
            raise Refusal(f"A blast never disables a unit of the type {unit_type.name}. Leave that out.")
        squads = self._squads
        if squads is None and "squads" in unit.strength:
            squads = count
        strength = dict(unit.strength)
        for part, name, number in (("squads", "squads", squads), ("sp", "SP", self._sp)):
            if number is not None:
                if part not in strength or not number:
                    raise Refusal(f"A unit of the type {unit_type.name} cannot have {number} {name}. Leave that out.")
                limits.enforce(number, limits.STRUCTURE_POINTS, "a unit has", name, "Give fewer.")
                strength[part] = number
        return replace(unit, state=self._state or unit.state, strength=strength)
