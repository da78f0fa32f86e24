"""What a line took for granted when it was typed. It is played again only where that still holds."""

from collections.abc import Iterator
from typing import get_args

from fizzle.core.language.playing import Played
from fizzle.core.model.blast_events import AttacksDropped, DetonationSet
from fizzle.core.model.board_events import GroundSet, UnitRemoved, UnitsSet
from fizzle.core.model.events import fold
from fizzle.core.model.flight_events import Ended, ShotsHeld
from fizzle.core.model.game import Game
from fizzle.core.model.record import Step
from fizzle.core.model.set_aside import Premise
from fizzle.core.model.warheads import Stage
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.rules.pending import pending


def premise_of(game: Game, step: Step) -> Premise:
    waiting = pending(game)
    by_hand = [] if step.rolls else step.events
    keys = [unit.key for event in by_hand if isinstance(event, UnitsSet) for unit in event.units]
    return Premise(
        waiting.kind if waiting else None,
        waiting.missile if waiting else None,
        _flight_of(game),
        game.flight.stage,
        tuple(_acts(game, step)),
        tuple(game.units[key] for key in keys if key in game.units),
        {event.hex: game.ground(event.hex) for event in by_hand if isinstance(event, GroundSet)},
    )


def _flight_of(game: Game) -> str | None:
    return None if game.flight.missile is None else game.missile.name


def is_yet_to_come(then: Premise, game: Game) -> bool:
    """Whether what is pending must be settled before the game is where it was when that line was typed."""
    waiting = pending(game)
    if waiting is None or then.kind is None:
        return waiting is not None
    if then.flight != _flight_of(game):
        return any(game.missiles[index].name == then.flight for index in game.waiting)
    return _moment(then.stage, then.kind) > _moment(game.flight.stage, waiting.kind)


def is_the_moment(then: Premise, game: Game) -> bool:
    waiting = pending(game)
    return waiting is not None and (then.kind, then.missile) == (waiting.kind, waiting.missile)


def _moment(stage: Stage, kind: str) -> tuple[int, int]:
    first = ("blast", "damage", "fratricide", "route", "intercept")
    return get_args(Stage).index(stage), first.index(kind) if kind in first else len(first)


def _acts(game: Game, step: Step) -> Iterator[tuple[str, str]]:
    for event in step.events:
        if isinstance(event, UnitsSet):
            for unit in event.units:
                if unit.key not in game.units:
                    yield "add", unit.name
                elif unit.hex != game.units[unit.key].hex:
                    yield "move", unit.name
        elif isinstance(event, DetonationSet) and not step.rolls:
            yield "resolve the blast of", event.detonation.missile
        elif isinstance(event, Ended) and event.status == "scrubbed":
            yield "scrub", game.missiles[event.missile].name
        elif isinstance(event, UnitRemoved):
            yield "remove", event.unit
        elif isinstance(event, AttacksDropped) and not step.rolls:
            yield from (("skip", attack.unit or attack.target) for attack in game.attacks[: event.count])
        elif isinstance(event, ShotsHeld) and event.count and queued_shots(fold(game, step.events)):
            yield "hold", event.gun.unit


def why_it_no_longer_fits(then: Premise, game: Game, played: Played, *, may_add: bool) -> str | None:
    """Words to follow "it", for a line that has just been played on that game."""
    now = premise_of(game, played.step)
    if played.command.about_flight and now.missile != then.missile:
        return f"would be about {now.missile}, not {then.missile}"
    if played.command.about_flight and (now.kind == "fratricide") != (then.kind == "fratricide"):
        return "is out of turn"
    for act, name in now.acts:
        if (act, name) not in then.acts and not (may_add and act == "add"):
            return f"would now {act} {name}"
    for old in then.units:
        before, after = game.units.get(old.key, old), played.game.units.get(old.key, old)
        if old.alive and not before.alive and after.alive:
            return f"would bring back {old.name}, which is now destroyed"
        for part, left in old.strength.items():
            if left != before.strength.get(part) != after.strength.get(part):
                return f"would write over {old.name}'s {part}, now {before.strength.get(part)} and not {left}"
    for hex_, ground in then.hexes.items():
        if ground != game.ground(hex_) != played.game.ground(hex_):
            return f"would write over {hex_}, which is now {game.ground(hex_)}"
    return None
