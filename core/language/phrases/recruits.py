"""Reading a `unit` line: the forces, where each stands, and what the referee may not have meant."""

from collections.abc import Iterator
from typing import NamedTuple

from fizzle.core import limits
from fizzle.core.errors import Refusal, TwoMeanings
from fizzle.core.language.phrases.forces import Force, read_count, read_force
from fizzle.core.language.phrases.names import read_new_name
from fizzle.core.language.phrases.type_names import match_type
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.language.tokens.token import Kind
from fizzle.core.model.game import Game
from fizzle.core.model.hexes import Hex
from fizzle.core.rules.board.roster import Recruits, add_units
from fizzle.core.rules.draft import Draft
from fizzle.core.wording import listed, spaced

_BEFORE_A_NAME = ("as", "called", "named")


class _Item(NamedTuple):
    """One force of a `unit` line, with all that the line says about it."""

    force: Force
    hexes: list[Hex]
    name: str | None
    sp: int | None
    words: str


def add_forces(reader: Reader, draft: Draft) -> None:
    """Read the rest of a `unit` line, and add its units to the roster."""
    items: list[_Item] = []
    hex_first = _at_sure_hex(reader)
    shared: list[Hex] = []
    warnings = []
    while not items or reader.more():
        start = reader.position
        hexes = shared
        if hex_first and _at_sure_hex(reader):
            hexes = _read_hexes(reader, draft.game)
            shared = hexes if reader.take(":") else []
            reader.take("to")
        items.append(_read_item(reader, draft.game, start, hexes, hex_first=hex_first))
        if items[-1].name and not reader.at_a_break and reader.peek(-2).word in _BEFORE_A_NAME:
            first, second = items[-1].name, reader.peek().text
            warnings.append(f'The name is {first}, and `{second}` adds a unit. For one name, type "{first} {second}".')
    for warning in (*warnings, *_warnings(items)):
        draft.warn(warning)
    for force, hexes, name, sp, _ in items:
        positions: list[Hex | None] = [*hexes] or [None]
        for hex_ in positions:
            for _counter in range(force.counters):
                add_units(draft, Recruits(force.code, force.number or 1, hex_, name, sp))


def _at_sure_hex(reader: Reader) -> bool:
    """Whether a hex comes next that cannot be a count, as three digits could be."""
    return reader.at_hex() and reader.peek().kind is not Kind.NUMBER_OR_HEX


def _read_item(reader: Reader, game: Game, start: int, hexes: list[Hex], *, hex_first: bool) -> _Item:
    force = read_force(reader, game, read_count(reader, game))
    name, sp = None, None
    while True:
        if reader.at_number() and reader.peek(1).word == "sp" and not reader.at_number(2) and sp is None:
            sp = _read_sp(reader)
            reader.advance()
        elif not hexes and (
            _take_word_before_hex(reader) or (not hex_first and (reader.at_hex() or reader.at_large_number()))
        ):
            hexes = _read_hexes(reader, game)
        elif not name and reader.take(*_BEFORE_A_NAME):
            name = read_new_name(reader, game.rules)
        elif sp is None and reader.take("sp"):
            sp = _read_sp(reader)
        else:
            break
    item = _Item(force, hexes, name, sp, reader.since(start))
    if name and len(hexes) * force.counters > 1:
        raise Refusal(
            f"`{item.words}` is several units, and a name fits one. Add them one at a time, or leave out `as`."
        )
    if _has_a_hex_each(item) and not force.is_terse:
        where = spaced(hexes)
        raise TwoMeanings(
            item.words,
            f"For one in each hex, type `unit {force.code} {where}`",
            f"For {force.number} in each, `unit {force.number} {force.code} {where}`",
        )
    return item


def _take_word_before_hex(reader: Reader) -> bool:
    colon = reader.take(":", "to")
    return bool(reader.take("at", "in", "on") or colon)


def _read_sp(reader: Reader) -> int:
    points = reader.number("its SP")
    limits.enforce(points, limits.STRUCTURE_POINTS, "a building has", "SP", "Use fewer.")
    return points


def _read_hexes(reader: Reader, game: Game) -> list[Hex]:
    hexes = [reader.hex()]
    while True:
        before = reader.position
        after_a_break = reader.at_a_break
        if not (reader.more() and reader.at_hex()):
            reader.position = before
            break
        token = reader.peek()
        if token.kind is Kind.NUMBER_OR_HEX and token.hex is None:
            reader.position = before
            break
        digits, hex_ = token.word, reader.hex()
        code, length = match_type(reader, game)
        if code and token.kind is Kind.NUMBER_OR_HEX and int(digits) <= limits.COUNT:
            if after_a_break:
                reader.position = before
                break
            raise TwoMeanings(
                f"{digits} {code}", f"If it is a hex, write `{hex_}`", "If it is a count, put a comma before it"
            )
        if (
            code
            and after_a_break
            and not reader.at_large_number(length)
            and reader.peek(length).word not in (":", "at", "in")
        ):
            raise TwoMeanings(
                f"{hex_} {code}",
                f"To put the {code} there, write `{code} {hex_}`",
                "If not, put the comma after the hex",
            )
        hexes.append(hex_)
    if reader.peek().word == "to" and reader.at_number(1):
        raise Refusal(
            f"Give each hex, as in `{hexes[-1]} {reader.peek(1).text}`. Only terrain runs from one hex to another."
        )
    return hexes


def _has_a_hex_each(item: _Item) -> bool:
    """Whether its count equals its number of hexes, so that it may mean one unit in each."""
    return len(item.hexes) > 1 and item.force.number == len(item.hexes)


def _warnings(items: list[_Item]) -> Iterator[str]:
    unplaced = [item.words for item in items if not item.hexes]
    if unplaced and len(unplaced) < len(items):
        yield f"No hex is given to {listed(f'`{words}`' for words in unplaced)}: a hex places only the type next to it."
    for item in filter(_has_a_hex_each, items):
        yield f"That is {item.force.number} {item.force.code} in each hex. For one in each, leave out the count."
