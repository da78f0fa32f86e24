"""The map and its terrain."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from fizzle.core.commands.table import Layer, Patch
from fizzle.core.errors import Refusal
from fizzle.core.model.events.board import GroundSet, MapSet
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import Board, examples_for, straight_line
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.lookup import check_on_map
from fizzle.core.model.map_changes import carried, renumbers
from fizzle.core.model.pieces import TERRAINS, Ground, Terrain
from fizzle.core.model.tables import Rules
from fizzle.core.model.warheads import Missile
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.pending import require_no_damage_rolls
from fizzle.core.wording import listed


def set_map(draft: Draft, board: Board) -> None:
    """Change to this map, or refuse if a hex in use or a missile's route would not fit on it."""
    game = draft.game
    require_no_damage_rolls(game, "map")
    if renumbers(game.board, board):
        _check_hexes_can_be_carried(game, board)
    else:
        for hex_, use in _hexes_in_use(game):
            if hex_ not in board:
                raise Refusal(f"{hex_} would fall off that map, and it is in use by {use}. Choose a larger map.")
    for missile in _unsettled(game):
        path = missile.route
        if missile.origin:
            path = (missile.origin, *path)
        if any(board.distance(*step) != 1 for step in pairwise(path)):
            raise Refusal(f"{missile.name}'s route does not join up on that map. Settle it or `scrub` it first.")
    draft.add(MapSet(board))
    draft.say(f"The map is {describe_map(board)}.")
    if board.is_joined:
        draft.say(_seam_to_check(board), "hint")
    if not draft.game.hexes:
        hint = "It is all clear until you add what matters, as in `t forest 0711 0712`."
        draft.say(examples_for(board, hint), "hint")


def describe_map(board: Board) -> str:
    if board.is_joined:
        return f"{board.name}: {len(board.layout)} boards, on which a hex is written as {board.layout[0].name}-0712"
    lower = "odd" if board.odd_lower else "even"
    return f"{board.name}: {board.columns} columns of {board.rows}, with the {lower} columns lower"


def _seam_to_check(board: Board) -> str:
    first, second = board.layout[:2]
    column, row = 5, first.rows[-1]
    if second.across:
        column, row = first.columns[-1], 5
    names = []
    for green in (first, second):
        number = green.number_at(column, row)
        if number:
            names.append(f"{green.name}-{number[0]:02}{number[1]:02}")
    return f"Check the table: {' and '.join(names)} should be one hex."


def _check_hexes_can_be_carried(game: Game, board: Board) -> None:
    """Refuse a new map that lacks a hex in use, moves a launched missile's hexes, or merges hexes of unlike ground."""
    old = game.board
    for hex_, use in _hexes_in_use(game):
        if carried(hex_, old, board):
            continue
        if board.is_joined and not (old and old.green_boards):
            raise Refusal(
                f"{hex_} is in use by {use}, and is on no board. First say which one the game is on, as in "
                f"`map {board.layout[0].name}`, and then join the others to it."
            )
        raise Refusal(f"{hex_} would fall off that map, and it is in use by {use}. Choose a map that has it.")
    for missile in game.missiles:
        for hex_ in filter(None, (missile.origin, missile.target, missile.hex, *missile.route)):
            if carried(hex_, old, board) != hex_:
                raise Refusal(
                    f"That would move {hex_}, where {missile.name} has been. Once a missile is launched, boards can "
                    "only be added to the east and the south. `undo` the launch, or start a new game."
                )
    laid: dict[Hex | None, Hex] = {}
    for hex_, ground in game.hexes.items():
        other = laid.setdefault(carried(hex_, old, board), hex_)
        if game.hexes[other] != ground:
            raise Refusal(
                f"{other} and {hex_} would be one hex, but one is {game.hexes[other]} and the other is {ground}. "
                "Give them the same terrain first."
            )


def _unsettled(game: Game) -> list[Missile]:
    return [game.missiles[index] for index in game.unsettled]


def _hexes_in_use(game: Game) -> Iterator[tuple[Hex, str]]:
    for unit in game.units.values():
        if unit.hex:
            yield unit.hex, unit.name
    yield from ((hex_, str(ground)) for hex_, ground in game.hexes.items())
    for blast in game.blasts:
        if blast.hex:
            yield blast.hex, f"{blast.missile}'s blast"
    for missile in _unsettled(game):
        for hex_ in (missile.origin, missile.target, *missile.route):
            if hex_:
                yield hex_, missile.name
    if game.flying:
        if game.flight.hex:
            yield game.flight.hex, game.flying.name
        for order in game.flight.orders:
            if order.hex:
                yield order.hex, game.flying.name
    if game.detonation and game.detonation.hex:
        yield game.detonation.hex, game.detonation.missile


def with_road_cut(ground: Ground) -> Ground:
    if ground.road:
        return replace(ground, road="cut")
    return ground


def damaged(rules: Rules, ground: Ground) -> Ground:
    after = replace(ground, damaged=True)
    if rules.readings.damage_cuts_routes:
        return with_road_cut(after)
    return after


def turned_to(ground: Ground, terrain: Terrain) -> Ground:
    """Return the ground changed to this terrain. Its road stays, but rubble or a crater cuts it."""
    changed = Ground(terrain, road=ground.road)
    if changed.is_rubble or changed.is_cratered:
        return with_road_cut(changed)
    return changed


def lay_terrain(draft: Draft, hex_: Hex, terrain: Terrain, *, unless_so: bool = False) -> None:
    """Set one hex's terrain, and say so if that removes a crater.

    With `unless_so`, a hex that already has this terrain is left as it is, damage included.
    """
    before = draft.game.ground(hex_)
    if unless_so and before.terrain == terrain:
        return
    draft.add(GroundSet(hex_, turned_to(before, terrain)))
    if before.is_cratered and before.terrain != terrain:
        draft.say(f"{hex_} was a {before}, and is no longer. `undo` if that is wrong.", "grave")


def lay(draft: Draft, patches: Iterable[Patch]) -> None:
    for patch in patches:
        hexes = [hex_ for run in patch.runs for hex_ in _hexes_along(draft.game, run)]
        for layer in patch.layers:
            _set_terrain(draft, layer, list(dict.fromkeys(hexes)))


def _hexes_along(game: Game, corners: Sequence[Hex]) -> Iterator[Hex]:
    yield corners[0]
    for start, end in pairwise(corners):
        if game.board is None:
            raise Refusal("A line of hexes needs a map. Set one with `map ogre` or `map gev`, or give each hex.")
        check_on_map(game, start, end)
        yield from straight_line(game.board, start, end)


def _set_terrain(draft: Draft, word: Layer, hexes: Sequence[Hex]) -> None:
    require_no_damage_rolls(draft.game, "terrain")
    check_on_map(draft.game, *hexes)
    for hex_ in hexes:
        if word in TERRAINS:
            lay_terrain(draft, hex_, word)
        else:
            draft.add(GroundSet(hex_, _marked(draft.game, word, hex_)))
    by_ground: dict[Ground, list[Hex]] = {}
    for hex_ in hexes:
        by_ground.setdefault(draft.game.ground(hex_), []).append(hex_)
    draft.say(" ".join(f"{str(ground).capitalize()}: {listed(where)}." for ground, where in by_ground.items()))


def _marked(game: Game, mark: str, hex_: Hex) -> Ground:
    """Return the hex's ground with a road added, cut or removed, or with damage, as the mark says.

    Refuse to cut a road that is not there, or to damage anything but a town or forest.
    """
    ground = game.ground(hex_)
    if mark == "damaged":
        if not ground.burns:
            raise Refusal(f"{hex_} is {ground}, and only a town or forest can be damaged. `terrain town {hex_}` first.")
        return damaged(game.rules, ground)
    if mark == "cut":
        if not ground.road:
            raise Refusal(f"{hex_} has no road to cut. `terrain road {hex_}` first.")
        return with_road_cut(ground)
    if mark == "road":
        return replace(ground, road="intact")
    return replace(ground, road=None)
