"""The command that asks where a missile would do most good."""

from fizzle.core.errors import Malformed, Refusal, did_you_mean
from fizzle.core.language.command import Group
from fizzle.core.language.phrases.names import read_name, read_side, take_unit
from fizzle.core.language.requests import Aim
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.game import Game
from fizzle.core.rules.board.lookup import check_on_map, find_side, known_side
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.launching import Launch, declare, ready_crawlers
from fizzle.core.rules.pending import require_no_damage_rolls
from fizzle.core.wording import listed, quoted

ADVICE = Group("Advice")
_PLACES = 3


@ADVICE.command(
    "aim",
    {
        "aim mcrl1": "Lists the three best places to send that crawler's missile. Changes nothing.",
        "aim 0304 by red": "The same for a missile from that hex.",
        "aim red": "Lists the best place for each of that side's loaded crawlers, best first.",
        "aim": "The same for the side whose turn it is. For a lone crawler, it lists three places.",
    },
    words=("by",),
    offers=("units", "sides"),
)
def _aim(reader: Reader, draft: Draft) -> Aim:
    game = draft.game
    if game.flying and ("aim" in game.units or "aim" in game.rules.types):
        raise Malformed("While a missile flies, `aim` is the name of a shooter.")
    if not game.board:
        raise Refusal("`aim` needs a map. Set one with `map ogre` or `map gev`, and place the units.")
    require_no_damage_rolls(game, "aim")
    if reader.done and reader.numbered() is None:
        return _for_whoever_can_launch(game)
    unit = take_unit(reader, game)
    if unit:
        return _for_one(draft, Launch(crawler=unit.name, side=_read_by(reader, game)))
    if not known_side(game, reader.peek().text) and (reader.take("from") or reader.at_hex() or reader.at_number()):
        return _for_one(draft, Launch(start=reader.hex(), side=_read_by(reader, game)))
    reader.take("by")
    side = known_side(game, read_side(reader.fork(), game))
    if side is None:
        name = read_name(reader, "a crawler, a hex or a side")
        near = did_you_mean(name, [*game.sides, *(unit.name for unit in ready_crawlers(game))])
        raise Refusal(f"No crawler or side is named `{name}`.{near or f' Try {reader.usage}.'}")
    read_side(reader, game)
    return _for_side(game, side)


def _read_by(reader: Reader, game: Game) -> str | None:
    """Read the `by SIDE` that may end the line."""
    reader.more()
    if reader.peek().word in ("to", "at"):
        raise Refusal("`aim` finds the target itself. For a target that you have chosen, type `plan` in its place.")
    if not reader.take("by"):
        return None
    side = read_side(reader, game)
    if game.sides:
        return find_side(game, side)
    return side


def _for_one(draft: Draft, launch: Launch) -> Aim:
    """Return the request for one missile's best targets. Refuse a launch that is impossible or lacks a needed side."""
    game = draft.game
    if launch.start:
        check_on_map(game, launch.start)
    trial = Draft(game, draft.roller)
    declare(trial, launch)
    side = trial.game.missiles[-1].side
    if game.sides and not side:
        raise Refusal(f"Say whose missile it is: add `by {quoted(game.sides[0])}`. The sides are {listed(game.sides)}.")
    return Aim((launch,), _PLACES, side)


def _for_side(game: Game, side: str | None) -> Aim:
    launches = tuple(Launch(crawler=unit.name) for unit in ready_crawlers(game) if unit.side == side)
    return Aim(launches, 1, side)


def _for_whoever_can_launch(game: Game) -> Aim:
    """Return the request for the best targets of one side's ready crawlers, or refuse if it is not clear which side.

    It is the side whose turn it is, if that has any, or else the only side that has.
    """
    sides = list(dict.fromkeys(unit.side for unit in ready_crawlers(game) if unit.side or not game.sides))
    if game.whose_turn and game.whose_turn.side in sides:
        sides = [game.whose_turn.side]
    if not sides:
        by = f" by {quoted(game.sides[0])}" if game.sides else ""
        raise Refusal(f"No side has a loaded crawler ready on the map. Give a launch hex, as in `aim 0304{by}`.")
    if len(sides) > 1:
        lines = " or ".join(f"`aim {quoted(side)}`" for side in sides if side)
        raise Refusal(f"Say whose missiles to aim: {lines}.")
    aim = _for_side(game, sides[0])
    if len(aim.launches) == 1:
        return aim._replace(places=_PLACES)
    return aim
