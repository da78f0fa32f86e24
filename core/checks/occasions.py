"""Which lines rest on facts that may be out of date, and which units the referee is then asked about."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from fizzle.core.errors import Refusal
from fizzle.core.language.reading import verb_of
from fizzle.core.model.events.blast import DetonationSet
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.model.warheads import Detonation
from fizzle.core.playing import Played, play
from fizzle.core.rules.board.positions import possible_shooters, possible_victims, units_in_forecast
from fizzle.core.rules.board.recovery import may_have_recovered
from fizzle.core.rules.draft import Roller
from fizzle.core.rules.forecast.plans import Plan, in_flight
from fizzle.core.rules.pending import pending

DiceToCome = Callable[[], Roller]
"""Returns a roller that throws the dice which the app would throw next, without using them up."""

_TURNS_TO_RECOVER = 2
"""The fewest players' turns after which a disabled unit can be ready again."""


class Purpose(Enum):
    LAUNCH = auto()
    PLAN = auto()
    NEW_ROUTE = auto()
    BLAST = auto()


_PURPOSES = {"launch": Purpose.LAUNCH, "nuke": Purpose.LAUNCH, "plan": Purpose.PLAN, "via": Purpose.NEW_ROUTE}


class Occasion(NamedTuple):
    """The launch, plan, new route or blast that a line would cause. The referee may first be asked to check units."""

    purpose: Purpose
    foreseen: Game
    """The game with the line's missile in flight. For a blast, it is the game before the line."""
    crawler: str | None = None
    """The key of the crawler that launches."""
    detonation: Detonation | None = None
    needs_later_turn: bool = False
    """Whether the line is refused as things stand, but a recovery or the end of fratricide would allow it."""

    @property
    def side(self) -> str | None:
        """The side that launches, if it is one of the game's."""
        if self.foreseen.flying and self.foreseen.missile.side in self.foreseen.sides:
            return self.foreseen.missile.side
        return None


def occasion_of(game: Game, line: str, dice: DiceToCome) -> Occasion | None:
    """Try a line without recording it, and describe the launch, plan, new route or blast that it would cause.

    Return None for any other line, or if neither the turn nor where units are could matter to it.
    """
    if game.attacks or not (game.board or game.sides or game.disabled_in):
        return None
    command = verb_of(line)
    if command and command.name in _PURPOSES:
        return _of_a_flight(game, line, _PURPOSES[command.name], dice)
    if game.board and pending(game) and any(map(game.is_unconfirmed, game.units.values())):
        return _of_a_blast(game, _tried(game, line, dice))
    return None


def _tried(game: Game, line: str, dice: DiceToCome) -> Played | None:
    try:
        return play(game, line, dice())
    except Refusal:
        return None


def _of_a_flight(game: Game, line: str, purpose: Purpose, dice: DiceToCome) -> Occasion | None:
    played = _tried(game, line, dice)
    is_refused = played is None
    if is_refused and (game.blasts or game.disabled_in):
        recovered = {key: replace(game.units[key], state="ready") for key in game.disabled_in}
        played = _tried(replace(game, units=game.units | recovered, blasts=()), line, dice)
    if played is None:
        return None
    after = played.game
    if isinstance(played.request, Plan):
        after = played.request.game
    elif purpose is Purpose.LAUNCH:
        after = in_flight(after, len(after.missiles) - 1)
    crawler = None
    if purpose is not Purpose.NEW_ROUTE and after.missile.crawler:
        crawler = after.missile.crawler.casefold()
    return Occasion(purpose, after, crawler, needs_later_turn=is_refused)


def _of_a_blast(game: Game, played: Played | None) -> Occasion | None:
    if played is None:
        return None
    for event in played.step.events:
        if isinstance(event, DetonationSet):
            blast = event.detonation
            if blast.hex and blast.effects == "applied" and blast.outcome != "failure" and not blast.reached:
                return Occasion(Purpose.BLAST, game, detonation=blast)
    return None


def units_in_doubt(game: Game, occasion: Occasion) -> list[Unit]:
    """Return the units whose hex or state is from an earlier turn, and could change what the line does."""
    blast = occasion.detonation
    if blast and blast.hex:
        return possible_victims(game, [blast.hex], blast.outcome)
    if occasion.purpose is Purpose.PLAN:
        found = units_in_forecast(occasion.foreseen)
    else:
        found = possible_shooters(occasion.foreseen)
    keys = [unit.key for unit in found]
    if occasion.crawler:
        keys.append(occasion.crawler)
    units = (game.units[key] for key in dict.fromkeys(keys) if key in game.units)
    return [unit for unit in units if game.is_unconfirmed(unit)]


def disabled_off_the_route(game: Game, occasion: Occasion) -> list[Unit]:
    """Return the disabled units that have no hex, or every disabled unit if the missile has no route."""
    has_route = bool(occasion.foreseen.flying and occasion.foreseen.missile.route)
    units = (game.units[key] for key in game.disabled_in)
    return [unit for unit in units if not (unit.hex and has_route)]


def turn_has_a_bearing(game: Game) -> bool:
    """Whether the turn decides anything: where units on a map may be, or when a side's disabled units recover.

    With no sides, it does once enough turns have been counted for a disabled unit to recover.
    """
    if game.board and any(game.placed()):
        return True
    for key, turn in game.disabled_in.items():
        unit = game.units[key]
        if unit.side and len(game.sides) > 1:
            return True
        if may_have_recovered(game, unit) and game.turn - turn >= _TURNS_TO_RECOVER:
            return True
    return False
