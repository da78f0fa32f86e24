"""Declaring warheads, and withdrawing them."""

import re

from msgspec.structs import replace

from fizzle.core.commands.missiles import Launch
from fizzle.core.errors import Refusal
from fizzle.core.model.events.board import UnitsSet
from fizzle.core.model.events.flight import Declared, Ended
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import examples_for
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.lookup import check_name_is_free, check_on_map, find_side, find_unit
from fizzle.core.model.pieces import EMPTY_CRAWLER, LOADED_CRAWLER, Unit
from fizzle.core.model.warheads import Missile
from fizzle.core.rules.board.recruiting import living
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.fratricide import check_clear
from fizzle.core.rules.flight.routes import plot, require_board
from fizzle.core.rules.pending import not_now, require_no_damage_rolls
from fizzle.core.wording import counted, listed, quoted

MISSILE_NUMBER = re.compile(r"m[0-9]+", re.IGNORECASE)


def declare(draft: Draft, launch: Launch) -> None:
    """Add a missile or suitcase nuke to those waiting, plotting its route and emptying its crawler if given."""
    game = draft.game
    side = launch.side
    if side and game.sides:
        side = find_side(game, side)
    missile = Missile(
        _missile_name(game, launch.name),
        game.rules.fizzle.start,
        nuke=launch.nuke,
        side=side,
        length=launch.length,
        offboard=launch.offboard,
        target=launch.target,
    )
    start = launch.start
    launcher = launch.crawler or _crawler_at_start(game, launch, side)
    if launcher:
        crawler = _loaded_crawler(game, launcher, side)
        start = crawler.hex
        missile = replace(missile, side=crawler.side or side, crawler=crawler.name, via=launch.via)
        draft.add(UnitsSet((replace(crawler, type=EMPTY_CRAWLER),)))
    if start and not missile.side and game.whose_turn:
        missile = replace(missile, side=game.whose_turn.side)
    if launch.target:
        check_on_map(game, launch.target)
    if start and launch.target:
        missile = _with_route(game, missile, start, (*launch.via, launch.target))
    draft.about = missile.name
    draft.add(Declared(missile))
    text = f"{missile.name} is declared"
    if missile.side:
        text += f" by {missile.side}"
    text += f": {describe_flight(missile)}."
    if launcher:
        text += f" {crawler.name} is now empty."
    draft.say(text, "notable")
    if game.whose_turn and missile.side and missile.side != game.whose_turn.side and not missile.nuke:
        draft.warn(f"It is {game.turn_name()}. If play has moved on, `undo` and type `turn {quoted(missile.side)}`.")


def describe_flight(missile: Missile) -> str:
    """Describe a missile's flight in a phrase, like `from 0101 to 0109, 8 hexes`."""
    if missile.nuke and missile.target:
        return f"a suitcase nuke in {missile.target}"
    if missile.nuke:
        return "a suitcase nuke"
    if missile.route:
        start = f"off the map at {missile.route[0]}" if missile.offboard else missile.origin
        return f"from {start} to {missile.target}, {counted(len(missile.route), 'hex')}"
    if missile.offboard:
        return "from off the board"
    if missile.length:
        return counted(missile.length, "hex")
    return "length not yet known"


def scrub(draft: Draft, name: str | None) -> None:
    """Withdraw the named missile, or with no name the first that is flying or waiting.

    Refuse if there is no such missile, or if it has been hit or has begun to detonate.
    """
    game = draft.game
    unsettled = game.unsettled
    if not unsettled:
        raise not_now(game, "There is nothing to scrub")
    named = [index for index in unsettled if name is None or game.missiles[index].name.casefold() == name.casefold()]
    if not named:
        names = listed(game.missiles[index].name for index in unsettled)
        raise Refusal(f"No waiting or flying missile is named `{name}`. You can scrub {names}.")
    draft.about = game.missiles[named[0]].name
    if named[0] == game.flight.missile and game.flight.stage != "flying":
        raise not_now(game, f"It is too late to scrub {draft.about}")
    draft.add(Ended(named[0], "scrubbed"))
    draft.say(f"{draft.about} is scrubbed.", "notable")
    if crawler := game.missiles[named[0]].crawler:
        draft.say(f"{crawler} stays empty. If it never fired, `undo` the launch.")


def _missile_name(game: Game, chosen: str | None) -> str:
    """Return the new missile's name: `chosen`, or with none the next numbered name, like `M3`.

    Refuse a name that is taken, or that is another missile's number.
    """
    numbered = f"M{len(game.missiles) + 1}"
    if chosen is None or chosen.upper() == numbered:
        return chosen or numbered
    if MISSILE_NUMBER.fullmatch(chosen):
        raise Refusal(
            f"`{chosen}` is kept for the missile of that number, and this is {numbered}. Choose another name."
        )
    check_name_is_free(game, chosen)
    return chosen


def _crawler_at_start(game: Game, launch: Launch, side: str | None) -> str | None:
    if launch.offboard:
        return None
    there = (unit for unit in ready_crawlers(game) if unit.hex == launch.start)
    return next((unit.name for unit in there if not side or unit.side in (side, None)), None)


def _loaded_crawler(game: Game, name: str, side: str | None) -> Unit:
    require_board(game)
    unit = find_unit(game, name)
    require_no_damage_rolls(game, f"launch {quoted(unit.name)}")
    if unit.type != LOADED_CRAWLER:
        loaded = listed(each.name for each in ready_crawlers(game)) or "none"
        problem = "is empty" if unit.type == EMPTY_CRAWLER else "is not a missile crawler"
        raise Refusal(f"{unit.name} {problem}. Loaded and ready: {loaded}.")
    if unit.state != "ready":
        raise Refusal(f"{unit.name} is {unit.state}. If it has recovered, `set {quoted(unit.name)} ready`.")
    if unit.hex is None:
        advice = examples_for(game.board, f"Place it first, as in `move {quoted(unit.name)} 0101`.")
        raise Refusal(f"{unit.name} is not on the map. {advice}")
    if side and unit.side and side != unit.side:
        raise Refusal(f"{unit.name} belongs to {unit.side}, not {side}. Leave out `by`.")
    return unit


def ready_crawlers(game: Game) -> list[Unit]:
    """List the loaded, ready crawlers on the map, with those of the side whose turn it is first."""
    ready = (unit for unit in living(game, LOADED_CRAWLER) if unit.hex and unit.state == "ready")
    return sorted(ready, key=lambda unit: not game.is_turn_of(unit.name))


def _with_route(game: Game, missile: Missile, start: Hex, stops: tuple[Hex, ...]) -> Missile:
    """Return the missile with a route from `start` through the stops.

    Refuse if it needs a side and has none, or if it is aimed into a fratricide zone.
    """
    if missile.offboard:
        origin = None
        route = plot(game, start, stops, flown=(start,))
    else:
        origin = start
        route = plot(game, start, stops)
    if game.sides and not missile.side:
        raise Refusal(
            f"Say whose missile it is, so that its own side holds fire: add `by {quoted(game.sides[0])}`. "
            f"The sides are {listed(game.sides)}."
        )
    check_clear(game, stops[-1:], "Aim elsewhere, or launch after `turn`.")
    return replace(missile, origin=origin, route=route, length=len(route))
