"""Reading a `move` line: who moves, and where each path ends."""

from itertools import pairwise

from fizzle.core.errors import Ambiguous, Choice, Refusal
from fizzle.core.language.phrases.names import read_unit, take_unit
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Unit
from fizzle.core.rules.board.lookup import check_on_map
from fizzle.core.wording import listed, quoted

_LINKS = ("to", "then", ">")
_BY_WAY_OF = ("via", "through")


def read_stack(reader: Reader, game: Game) -> list[Unit]:
    """Read a unit's name or a hex, and return that unit or all the units in that hex. Refuse an empty hex."""
    if not (reader.at_number() or reader.at_hex()) or reader.peek().word in game.units:
        return [read_unit(reader, game, "a unit's name or a hex")]
    hex_ = reader.hex()
    units = game.units_in(hex_)
    if not units:
        raise Refusal(f"No unit stands in {hex_}. `units` lists where each one is.")
    return units


def read_stack_in_a_list(reader: Reader, game: Game) -> list[Unit]:
    """Read one item of a list of units and hexes, as `read_stack` does.

    Raise `Ambiguous` for a unit that is followed by its own hex if others stand there, as the hex may only say where
    that unit is.
    """
    start, by_name = reader.position, not reader.at_hex()
    units = read_stack(reader, game)
    hex_ = units[0].hex
    is_stacked = by_name and hex_ and len(game.units_in(hex_)) > 1
    if not (is_stacked and reader.at_hex() and reader.fork().hex() == hex_):
        return units
    reader.hex()
    name = units[0].name
    raise Ambiguous(
        reader.since(start),
        Choice(f"every unit in {hex_}", reader.rewritten(start, str(hex_))),
        Choice(f"only {name}", reader.rewritten(start, quoted(name) + ("" if reader.at_a_break else ","))),
        released=True,
    )


def read_move(reader: Reader, game: Game) -> tuple[list[Unit], Hex]:
    """Read one move of a `move` line, and return who moves and the hex in which they end."""
    first_word = reader.position
    if reader.peek().word not in game.units:
        reader.take("from")
    by_name = not reader.at_hex()
    units = read_stack(reader, game)
    while by_name and reader.more() and (unit := take_unit(reader, game)):
        units.append(unit)
    if reader.take("from"):
        _check_start(units, reader.hex())
    _skip_waypoints(reader, game)
    says_to = reader.take("to", ":")
    start = reader.position
    path = [reader.hex()]
    while _take_link(reader, game):
        path.append(reader.hex())
    far_off = [unit for unit in units if unit.hex and _steps(game, unit.hex, path[0]) > 1]
    is_linked = len(path) > 1
    if not is_linked:
        if by_name or not far_off:
            path = _read_unlinked_path(reader, game, units, path[0], start, by_name=by_name)
    elif not says_to and (len(path) == 2 or not by_name):
        _check_start(far_off, path[0])
    _skip_waypoints(reader, game)
    check_on_map(game, *path[1:], path[-1])
    if by_name and not is_linked and len(path) == len(units) > 1:
        raise _one_path_or_a_hex_each(reader, units, path, first_word)
    return units, path[-1]


def _one_path_or_a_hex_each(reader: Reader, units: list[Unit], path: list[Hex], start: int) -> Ambiguous:
    """Return the question for a move that names as many hexes as units, such as `hvy1 and hvy2 to 0506 and 0607`."""
    pairs = list(zip(units, path, strict=True))
    each = " and ".join(f"{unit.name} to {hex_}" for unit, hex_ in pairs)
    as_pairs = ", ".join(f"{quoted(unit.name)} {hex_}" for unit, hex_ in pairs)
    as_path = " ".join([*(quoted(unit.name) for unit in units), str(path[-1])])
    comma = "" if reader.at_a_break else ","
    return Ambiguous(
        reader.since(start),
        Choice(f"moves of {each}", reader.rewritten(start, as_pairs + comma)),
        Choice(f"a path that takes them all to {path[-1]}", reader.rewritten(start, as_path + comma)),
        released=False,
    )


def _check_start(units: list[Unit], start: Hex) -> None:
    for unit in units:
        if unit.hex not in (start, None):
            raise Refusal(f"{unit.name} is in {unit.hex}, not {start}. Check the name, or give only where it goes.")


def _take_link(reader: Reader, game: Game) -> bool:
    """Move past a dash, an arrow or a `then` that leads on to another hex of the path."""
    ahead = reader.fork()
    ahead.more()
    word = ahead.advance().word
    if word == "then":
        ahead.take("to")
    if word in _LINKS and word not in game.units and ahead.at_hex():
        reader.position = ahead.position
        return True
    return False


def _skip_waypoints(reader: Reader, game: Game) -> None:
    """Move past `via` and its hexes. Only the end of a move matters to the roster."""
    if reader.peek().word in game.units or not reader.take(*_BY_WAY_OF):
        return
    check_on_map(game, reader.hex())
    while True:
        ahead = reader.fork()
        if ahead.peek().text in ("-", "–"):
            ahead.advance()
        if not (ahead.more() and ahead.at_hex()):
            return
        hex_ = ahead.hex()
        check_on_map(game, hex_)
        reader.position = ahead.position
        if game.units_in(hex_) and (reader.at_hex() or reader.peek().word == "to"):
            raise Refusal(f"{hex_} may be on the way, or may start another move. Leave out `via`.")


def _read_unlinked_path(
    reader: Reader, game: Game, units: list[Unit], first: Hex, start: int, *, by_name: bool
) -> list[Hex]:
    """Read a path whose hexes have no dashes or arrows between them, and return it, starting with `first`.

    The hexes after `first` are left unread unless each is near the one before. Raise `Ambiguous` if they could also be
    further moves, in pairs. `start` is the position of `first`, and `by_name` says that the movers were named.
    """
    has_commas = reader.at_a_break
    further, positions = _hexes_ahead(reader, has_commas=has_commas)
    path = [first, *further]
    if len(further) == 1 and all(unit.hex == first for unit in units):
        near = 1  # The line gives where they start, and then where they end.
    else:
        near = _count_short_steps(game, path, longest=2 if by_name else 1)
    are_pairs = not has_commas and len(further) % 2 == 0 and all(map(game.units_in, further[::2]))
    if are_pairs:
        near -= near % 2
    if near == 0 or (near < len(further) and not are_pairs):
        return [first]
    reader.position = positions[near - 1]
    if are_pairs:
        raise _path_or_pairs(reader, game, units, path[: near + 1], start)
    return path


def _hexes_ahead(reader: Reader, *, has_commas: bool) -> tuple[list[Hex], list[int]]:
    """Return the hexes that come next, and the reader's position after each, without moving.

    Each must follow a separator if `has_commas`, and must not otherwise. One that starts another move ends the list.
    """
    ahead = reader.fork()
    hexes, positions = [], []
    while ahead.at_a_break == has_commas and ahead.more() and ahead.at_hex():
        hex_ = ahead.hex()
        if ahead.peek().word in ("to", ":", "from") or (has_commas and ahead.at_hex()):
            break  # It starts another move.
        hexes.append(hex_)
        positions.append(ahead.position)
    return hexes, positions


def _count_short_steps(game: Game, path: list[Hex], longest: int) -> int:
    for count, (here, there) in enumerate(pairwise(path)):
        if not 1 <= _steps(game, here, there) <= longest:
            return count
    return len(path) - 1


def _steps(game: Game, here: Hex, there: Hex) -> int:
    """Return how far apart two hexes are. With no map, it is the least that they could be."""
    if game.board:
        return game.board.distance(here, there)
    return max(abs(here.column - there.column), abs(here.row - there.row))


def _path_or_pairs(reader: Reader, game: Game, units: list[Unit], path: list[Hex], start: int) -> Ambiguous:
    movers = listed(unit.name for unit in units)
    pairs = list(zip(path[1::2], path[2::2], strict=True))
    others = [f"{listed(unit.name for unit in game.units_in(here))} to {there}" for here, there in pairs]
    as_pairs = ", ".join([str(path[0]), *(f"{here} to {there}" for here, there in pairs)])
    comma = "" if reader.at_a_break else ","
    return Ambiguous(
        reader.since(start),
        Choice(
            f"moves of {' and '.join([f'{movers} to {path[0]}', *others])}", reader.rewritten(start, as_pairs + comma)
        ),
        Choice(f"a path that takes {movers} to {path[-1]}", reader.rewritten(start, f"{path[-1]}{comma}")),
        released=True,
    )
