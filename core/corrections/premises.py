"""Deciding whether a line still means what it did, by what it took for granted when it was typed: its premise."""

from collections.abc import Iterator
from typing import get_args

from fizzle.core.commands import Command
from fizzle.core.commands.missiles import Adjust, Caught, Detonate, Fire, FireEarly, Hold, Locate, Reply, Reroute, Scrub
from fizzle.core.commands.table import Check, Confirm
from fizzle.core.model.events.blast import AttacksDropped, DetonationSet
from fizzle.core.model.events.board import GroundSet, UnitRemoved, UnitsSet
from fizzle.core.model.events.common import fold
from fizzle.core.model.events.flight import Ended, ShotsHeld
from fizzle.core.model.game import Game
from fizzle.core.model.record import Step
from fizzle.core.model.set_aside import Premise
from fizzle.core.model.warheads import Stage
from fizzle.core.playing import Played
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.rules.pending import pending

_ABOUT_THE_FLIGHT = (Fire, FireEarly, Hold, Locate, Reroute, Adjust, Detonate, Scrub, Reply, Check)
"""The commands that act on whichever missile is flying or in question, without naming it."""
_FIRST_IN_A_STAGE = ("blast", "table", "damage", "fratricide", "route", "intercept")
"""The questions and rolls that come before any other within one stage of a flight, in their order."""


def premise_of(game: Game, step: Step) -> Premise:
    """Return the facts that a replay of the step is checked against, given the game just before it.

    They are what the game was waiting for, what the step did, and the units and hexes that it edited, as they were.
    """
    waiting = pending(game)
    units = []
    hexes = {}
    if not step.rolls:  # Only what the referee set by hand counts, and not what the dice did.
        for event in step.events:
            if isinstance(event, UnitsSet):
                units += [game.units[unit.key] for unit in event.units if unit.key in game.units]
            elif isinstance(event, GroundSet):
                hexes[event.hex] = game.ground(event.hex)
    return Premise(
        kind=waiting.kind if waiting else None,
        missile=waiting.missile if waiting else None,
        flight=_flight_of(game),
        stage=game.flight.stage,
        acts=tuple(_acts(game, step)),
        units=tuple(units),
        hexes=hexes,
    )


def _flight_of(game: Game) -> str | None:
    if game.flight.missile is None:
        return None
    return game.missile.name


def is_yet_to_come(then: Premise, game: Game) -> bool:
    waiting = pending(game)
    if waiting is None:
        return False
    if then.kind is None:
        return True
    if then.flight != _flight_of(game):
        return any(game.missiles[index].name == then.flight for index in game.waiting)
    return _moment(then.stage, then.kind) > _moment(game.flight.stage, waiting.kind)


def is_the_moment(then: Premise, game: Game) -> bool:
    waiting = pending(game)
    return waiting is not None and (then.kind, then.missile) == (waiting.kind, waiting.missile)


def has_nothing_to_skip(then: Premise, game: Game) -> bool:
    skipped = {name for act, name in then.acts if act == "skip"}
    return bool(skipped) and skipped.isdisjoint(attack.unit or attack.target for attack in game.attacks)


def _moment(stage: Stage, kind: str) -> tuple[int, int]:
    """Return a key that sorts the points of one flight from earlier to later."""
    within_stage = len(_FIRST_IN_A_STAGE)
    if kind in _FIRST_IN_A_STAGE:
        within_stage = _FIRST_IN_A_STAGE.index(kind)
    return get_args(Stage).index(stage), within_stage


def _acts(game: Game, step: Step) -> Iterator[tuple[str, str]]:
    """Yield what a step did to units and missiles, as pairs of a verb and a name, such as ("move", "gev1")."""
    for event in step.events:
        if isinstance(event, UnitsSet):
            for unit in event.units:
                if unit.key not in game.units:
                    yield "add", unit.name
                elif unit.hex != game.units[unit.key].hex:
                    yield "move", unit.name
                elif unit.hidden and not game.units[unit.key].hidden:
                    yield "hide", unit.name
        elif isinstance(event, DetonationSet) and game.unchecked:
            # What the referee said of one blast is no answer for another, in a different hex or of a different size.
            yield f"check a {event.detonation.outcome} blast in", str(event.detonation.hex)
        elif isinstance(event, DetonationSet) and not step.rolls:
            yield "resolve the blast of", event.detonation.missile
        elif isinstance(event, Ended) and event.status == "scrubbed":
            yield "scrub", game.missiles[event.missile].name
        elif isinstance(event, UnitRemoved):
            yield "remove", event.unit
        elif isinstance(event, AttacksDropped) and not step.rolls:
            for attack in game.attacks[event.start : event.start + event.count]:
                yield "skip", attack.unit or attack.target
        elif isinstance(event, ShotsHeld) and event.count and queued_shots(fold(game, step.events)):
            yield "hold", event.gun.unit


def why_it_is_out_of_turn(then: Premise, game: Game, played: Played) -> str | None:
    """Return why a replayed line about a missile now comes at the wrong point, such as "would be about M2, not M1".

    `then` describes the point at which it was typed. Return None if it fits, or if it is not about a flight.
    """
    if not (isinstance(played.command, _ABOUT_THE_FLIGHT) or (then.kind == "table" and _is_an_answer(played.command))):
        return None
    now = premise_of(game, played.step)
    if then.kind == "table" != now.kind:
        return "has no blast to answer for"
    if now.missile != then.missile:
        return f"would be about {now.missile}, not {then.missile}"
    if (now.kind == "fratricide") != (then.kind == "fratricide"):
        return "is out of turn"
    return None


def _is_an_answer(command: Command) -> bool:
    return isinstance(command, Caught | Confirm)


def why_it_no_longer_fits(then: Premise, game: Game, played: Played, *, may_add: bool) -> str | None:
    """Return how a replayed line departs from what it first did, such as "would now move gev1", or None.

    `then` describes its first playing, and `game` is the game before the replay. With `may_add`, the line may add units
    that it did not add before.
    """
    problem = why_it_is_out_of_turn(then, game, played)
    if problem:
        return problem
    for act, name in _acts(game, played.step):
        is_allowed = act == "hide" or (may_add and act == "add")
        if (act, name) not in then.acts and not is_allowed:
            return f"would now {act} {name}"
    for old in then.units:
        before = game.units.get(old.key, old)
        after = played.game.units.get(old.key, old)
        if old.alive and not before.alive and after.alive:
            return f"would bring back {old.name}, which is now destroyed"
        for part, left in old.strength.items():
            if left != before.strength.get(part) != after.strength.get(part):
                return f"would write over {old.name}'s {part}, now {before.strength.get(part)} and not {left}"
    for hex_, ground in then.hexes.items():
        if ground != game.ground(hex_) != played.game.ground(hex_):
            return f"would write over {hex_}, which is now {game.ground(hex_)}"
    return None
