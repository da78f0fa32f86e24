"""The sequence of a turn: answering questions, and moving on after each line."""

from collections.abc import Sequence

from fizzle.core.commands.table import Who, WholeSide
from fizzle.core.errors import Refusal
from fizzle.core.model.events.flight import CheckAsked, LaunchHexMoved, TookOff
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.rules.blast.checklist import close_tally
from fizzle.core.rules.blast.detonation import answer_blast, confirm_blast
from fizzle.core.rules.board import roster
from fizzle.core.rules.board.guess import guessed_units
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.fratricide import (
    answer_fratricide,
    describe_zone,
    first_barred,
    lose_those_aimed_at_zones,
    open_question,
)
from fizzle.core.rules.flight.launching import describe_flight
from fizzle.core.rules.flight.routes import plot, require_board
from fizzle.core.rules.interception.orders import announce
from fizzle.core.rules.interception.queue import in_reserve, lines_that_fire, queued_shots
from fizzle.core.rules.pending import not_now, pending


class ShotsTooSoon(Refusal):
    """The refusal of a launch that names shots although its missile cannot fly yet."""


def move_on(draft: Draft) -> None:
    """Carry out what follows by itself once a line has been ruled.

    Routes follow moved crawlers, missiles aimed near an earlier blast are lost, finished damage is summed up, and the
    next missile takes off if nothing else waits. It also says who can shoot on a new route.
    """
    follow_crawlers(draft)
    lose_those_aimed_at_zones(draft)
    game = draft.game
    start = draft.start
    if game.tally and game.detonation and not game.attacks:
        close_tally(draft, game.detonation.missile, game.tally)
    if game.waiting and not game.flying and pending(draft.game) is None:
        _take_off(draft)
    elif game.flying and start.flying and game.missile.route != start.missile.route and queued_shots(game):
        announce(draft, "Can shoot", queued_shots(game))


def take_off_at_once(draft: Draft) -> None:
    """Put the missile just declared into flight, so that the same line can shoot at it.

    Refuse if it would be lost, or would have to wait.
    """
    index = len(draft.game.missiles) - 1
    name = draft.game.missiles[index].name
    move_on(draft)
    waiting = pending(draft.game)
    if draft.game.missiles[index].status == "fratricide":
        raise ShotsTooSoon(f"{name} would be lost to fratricide before any shot. Launch it without the shots.")
    if waiting and (waiting.missile != name or waiting.kind not in ("ready", "intercept")):
        causes = {"fratricide": "for a question about fratricide", "route": "for a route clear of fratricide"}
        cause = causes.get(waiting.kind, f"until {waiting.missile} is settled")
        raise ShotsTooSoon(
            f"{name} would have to wait {cause}. Launch it without the shots, and give them when it flies."
        )


def _take_off(draft: Draft) -> None:
    """Put the first waiting missile into flight, and say who can shoot at it."""
    waited = draft.game.waiting[0] in draft.start.waiting
    draft.add(TookOff(draft.game.waiting[0]))
    missile = draft.game.missile
    draft.about = missile.name
    if waited:
        draft.say(f"{missile.name} is next.", "hint")
    barred = first_barred(draft.game, missile.route)
    if barred:
        hex_, blast = barred
        draft.say(f"{missile.name}'s route is barred at {hex_}, {describe_zone(blast)}.", "grave")
        return
    shots = queued_shots(draft.game)
    if shots:
        announce(draft, "Can shoot", shots)
    game = draft.game
    has_laser = any(shot.gun and game.type_of(game.unit(shot.gun.unit)).laser == "ground" for shot in shots)
    if has_laser and game.board and game.board.name == "ogre":
        draft.say("Ridges are yours to judge: `hold` a laser if one blocks its view.", "hint")
    reserve = in_reserve(draft.game)
    if reserve:
        draft.say(f"Ogre missiles are in range too. To use them: {lines_that_fire(reserve)}.", "hint")


def confirm(draft: Draft, who: Sequence[Who]) -> None:
    game = draft.game
    roster.confirm(draft, roster.units_meant(game, who) if who else guessed_units(game))
    if game.unchecked and (not who or WholeSide() in who):
        confirm_blast(draft, game.unchecked)


def check(draft: Draft) -> None:
    require_board(draft.game)
    if not draft.game.flying:
        raise not_now(draft.game, "You cannot `check` now")
    draft.add(CheckAsked())


def answer(draft: Draft, *, yes: bool) -> None:
    """Apply a yes or no to the waiting question, or refuse if there is none.

    It asks whether a missile is aimed inside an earlier blast, or whether a suitcase nuke does a missile's damage.
    """
    game = draft.game
    waiting = pending(game)
    question = open_question(game)
    if waiting and waiting.kind == "blast" and game.detonation:
        answer_blast(draft, game.detonation, applies=yes)
    elif game.unchecked and yes:
        confirm(draft, ())
    elif waiting and waiting.kind == "fratricide" and question:
        answer_fratricide(draft, *question, lost=yes)
    elif waiting:
        raise not_now(game, "No question is waiting yet")
    elif game.detonation and not yes:
        draft.say("Then that is all. Launch another missile, or end the turn.", "hint")
    elif game.detonation and not game.board:
        raise Refusal("Say what it is, and how far from the blast, as in `c 2: hvy`.")
    else:
        raise Refusal("No question is waiting. Go on with `launch 9` or `turn`.")


def follow_crawlers(draft: Draft) -> None:
    """Replot the route of each waiting or flying missile whose crawler this line moved, to start at the new hex.

    No unit really moves during a launch, so such a line corrects where the crawler stood. If the missile is already on
    its way, or no route can be plotted, it only warns.
    """
    game = draft.game
    if game.units is draft.start.units:
        return
    for index in game.unsettled:
        missile = game.missiles[index]
        if not (missile.crawler and missile.route):
            continue
        before = draft.start.units.get(missile.crawler.casefold())
        after = game.units.get(missile.crawler.casefold())
        if before and after and after.hex and after.hex not in (before.hex, missile.origin):
            _start_route_at(draft, index, after.hex)


def has_set_out(game: Game, index: int) -> bool:
    """Whether a missile has been shot at or has been flown along its route, so that its launch hex is fixed."""
    flight = game.flight
    return index == flight.missile and bool(flight.stage != "flying" or flight.rolled or flight.passed)


def _start_route_at(draft: Draft, index: int, start: Hex) -> None:
    game = draft.game
    missile = game.missiles[index]
    draft.about = missile.name
    stays = f"{missile.name}'s route still starts at {missile.origin}"
    if has_set_out(game, index):
        draft.warn(f"{stays}, because it is on its way. To change that, `undo` back to the launch.")
        return
    try:
        route = plot(game, start, (*missile.via, missile.route[-1]))
    except Refusal as refusal:
        draft.warn(f"{stays}. {refusal}")
        return
    draft.add(LaunchHexMoved(index, start, route))
    draft.say(f"{missile.name} now flies {describe_flight(draft.game.missiles[index])}.", "notable")
    barred = first_barred(game, route)
    if barred and index == game.flight.missile:
        hex_, blast = barred
        draft.say(f"{missile.name}'s route is barred at {hex_}, {describe_zone(blast)}.", "grave")
