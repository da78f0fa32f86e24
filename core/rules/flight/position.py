"""Following a warhead in flight: where it is, its route, its fizzle number and its arrival."""

from collections.abc import Sequence

from msgspec.structs import replace

from fizzle.core.commands.missiles import Whereabouts
from fizzle.core.errors import Refusal
from fizzle.core.model.events.flight import Located, NumberRaised, Rerouted, StageReached
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import examples_for
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.lookup import check_on_map
from fizzle.core.model.warheads import Flight, Missile
from fizzle.core.rules.board.terrain import lay_terrain
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.fratricide import check_clear
from fizzle.core.rules.flight.routes import flown_part, plot
from fizzle.core.rules.formulas import CERTAIN_FIZZLE, bonus_at, hexes_out
from fizzle.core.rules.interception.queue import queued_shots, shooters, usual_place
from fizzle.core.rules.pending import not_now, require, warhead_hex
from fizzle.core.wording import counted, listed, signed, spoken


def locate(draft: Draft, where: Whereabouts) -> None:
    require(draft.game, "in" if where.terrain else "at", "ready", "intercept", "premature", "fizzle", "effect")
    draft.about = draft.game.missile.name
    before = queued_shots(draft.game)
    _move_to(draft, where)
    draft.say(f"{draft.about} is{describe_place(draft.game)}.")
    still = {shot.gun for shot in queued_shots(draft.game)}
    passed = [shot for shot in before if shot.gun not in still]
    if passed:
        draft.say(f"It is now past {listed(shooters(passed))}.", "notable")


def describe_place(game: Game) -> str:
    """Describe where the flying warhead is, like ` at 0712, 9 hexes out`.

    The text starts with a space, to follow "M1 is".
    """
    hex_ = warhead_hex(game)
    terrain = game.flight.terrain or game.ground(hex_).terrain
    words = ""
    if hex_:
        words += f" at {hex_}"
    if terrain != "clear":
        words += f" in {spoken(terrain)}"
    if game.missile.nuke:
        return words or " in clear terrain"
    if words:
        words += ","
    place = usual_place(game)
    if game.missile.offboard:
        words += " from off the board"
    else:
        words += f" {counted(hexes_out(game, place), 'hex')} out"
    bonus = bonus_at(game, place)
    if bonus:
        words += f", tracking +{bonus}"
    return words


def check_place(game: Game, flown: int | None, hex_: Hex | None, earliest: int) -> tuple[int | None, Hex | None]:
    """Check a typed position of the flying warhead, and return it as hexes flown and a hex. Either may be None.

    On a route, either one fills in the other. Refuse a position that is off the map or the route, that is in a
    fratricide zone, or that comes before `earliest` hexes have been flown.
    """
    missile = game.missile
    route = missile.route
    if game.rules.readings.bonus_by_distance and not route and game.flight.stage == "flying":
        # The number is a distance from the launch hex, which may fall again.
        earliest = 0
    if hex_:
        check_on_map(game, hex_)
        if not missile.nuke:
            check_clear(game, [hex_], "Give another hex, or `scrub` the missile.")
    if route and hex_:
        places = [place for place, each in enumerate(route, 1) if each == hex_ and flown in (None, place)]
        if not places:
            left = listed(route[max(earliest, 1) - 1 :], most=20)
            after = f" after {flown} hexes" if flown else ""
            raise Refusal(f"{missile.name}'s route is not at {hex_}{after}. It goes {left}.")
        ahead = [place for place in places if place >= earliest]
        flown = min(ahead, default=places[-1])
    if flown is not None and flown < max(earliest, 1):
        reached = "A flight starts at 1"
        if earliest:
            reached = f"{missile.name} has already come {counted(earliest, 'hex')}"
        raise Refusal(f"{reached}, and it cannot go back. Use `at {max(earliest, 1)}` or later.")
    if route and flown:
        if flown > len(route):
            raise Refusal(f"{missile.name}'s route ends after {counted(len(route), 'hex')}. `via` makes it longer.")
        hex_ = route[flown - 1]
    return flown, hex_


def _move_to(draft: Draft, where: Whereabouts) -> None:
    game = draft.game
    flight = game.flight
    if game.missile.nuke and where.flown is not None:
        raise Refusal(examples_for(game.board, "A suitcase nuke does not fly. Give its hex, as in `at 0712`."))
    flown, hex_ = check_place(game, where.flown, where.hex, flight.last_rolled_place)
    turned_back = flown is not None and flown < flight.last_rolled_place
    if turned_back or (flight.stage == "flying" and flight.flown and flown and flown != flight.flown):
        # It has moved on, so the hex and terrain that were given for its last place no longer hold.
        flight = Flight(flight.missile)
    draft.add(Located(flown or flight.flown, hex_ or flight.hex, turned_back=turned_back))
    terrain = where.terrain or flight.terrain
    if terrain:
        known = warhead_hex(draft.game)
        if known:
            lay_terrain(draft, known, terrain, unless_so=True)
        else:
            draft.add(Located(draft.game.flight.flown, terrain=terrain))


def detonate(draft: Draft, where: Whereabouts) -> None:
    """Start the flying warhead's detonation, so that the game waits for its 3d6.

    A missile with a route goes off at the end of it, unless `where` says otherwise.
    """
    game = draft.game
    require(game, "detonate", "ready")
    missile = game.missile
    draft.about = missile.name
    if missile.route and where.hex is None and where.flown is None:
        where = replace(where, flown=len(missile.route))
    _move_to(draft, where)
    draft.add(StageReached("detonating"))
    hex_ = warhead_hex(draft.game)
    text = f"{missile.name} detonates"
    if hex_:
        text += f" at {hex_}"
    draft.say(text + fizzle_outlook(draft.game), "notable")


def fizzle_outlook(game: Game) -> str:
    number = game.missile.fizzle_number
    text = f", with fizzle number {number}."
    if number >= CERTAIN_FIZZLE:
        text += " A fizzle is certain, but roll the 3d6 anyway."
    return text


def require_a_route(game: Game) -> Missile:
    """Return the flying missile, or refuse a `via` line if it has no route that can still be changed."""
    require(game, "via", "ready", "intercept", "route")
    missile = game.missile
    if not missile.route:
        raise Refusal(f"{missile.name} has no route to change. Say how far out it is instead, as in `at 12`.")
    return missile


def reroute(draft: Draft, stops: Sequence[Hex]) -> None:
    """Send the flying missile through these hexes on its way to the same target.

    Refuse if its route can no longer be changed, or if the new one enters a fratricide zone.
    """
    game = draft.game
    missile = require_a_route(game)
    start, flown = flown_part(game)
    route = plot(game, start, (*stops, missile.route[-1]), flown)
    check_clear(game, route, "Go wider with other `via` hexes, or `scrub` the missile.")
    draft.about = missile.name
    draft.add(Rerouted(route, via=(*flown, *stops)))
    way = f"via {listed(stops)}"
    if list(stops) == [route[-1]]:
        way = "straight"
    draft.say(f"{missile.name} now flies {way} to {route[-1]}, {counted(len(route), 'hex')} in all.")


def adjust(draft: Draft, by: int, reason: str) -> None:
    game = draft.game
    if game.flight.stage in ("over", "fizzling"):
        raise not_now(game, "You can `adjust` only a flying warhead before its 3d6, and not now")
    number = game.missile.fizzle_number
    if number + by < 0:
        raise Refusal(f"The fizzle number is {number} and cannot go below 0. The most you can take off is {number}.")
    draft.about = game.missile.name
    draft.add(NumberRaised(by, reason))
    draft.say(
        f"{draft.about} is adjusted by {signed(by)} ({reason}). Fizzle number {number} → {number + by}.", "notable"
    )
