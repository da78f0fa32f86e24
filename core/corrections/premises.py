"""What a line took for granted when it was typed. It is played again only where that still holds."""

from collections.abc import Iterator

from fizzle.core.language.playing import Played
from fizzle.core.model.base import Frozen
from fizzle.core.model.blast_events import AttacksDropped
from fizzle.core.model.board import Hex
from fizzle.core.model.board_events import GroundSet, UnitRemoved, UnitsSet
from fizzle.core.model.events import fold
from fizzle.core.model.flight_events import ShotsHeld
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Ground, Unit
from fizzle.core.model.record import Step
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.rules.pending import pending


class Premise(Frozen, frozen=True):
    missile: str | None = None
    """The missile that a line without a name was about."""
    questioned: bool = False
    acts: tuple[tuple[str, str], ...] = ()
    """What it did to things that it need not have named, and to which."""
    units: tuple[Unit, ...] = ()
    hexes: dict[Hex, Ground] = {}
    """The units and hexes that it wrote over, as they were before."""


def premise_of(game: Game, step: Step) -> Premise:
    waiting = pending(game)
    by_hand = [] if step.rolls else step.events
    keys = [unit.key for event in by_hand if isinstance(event, UnitsSet) for unit in event.units]
    return Premise(
        waiting.missile if waiting else None,
        bool(waiting and waiting.kind == "fratricide"),
        tuple(_acts(game, step)),
        tuple(game.units[key] for key in keys if key in game.units),
        {event.hex: game.ground(event.hex) for event in by_hand if isinstance(event, GroundSet)},
    )


def _acts(game: Game, step: Step) -> Iterator[tuple[str, str]]:
    for event in step.events:
        if isinstance(event, UnitsSet):
            for unit in event.units:
                if unit.key not in game.units:
                    yield "add", unit.name
                elif unit.hex != game.units[unit.key].hex:
                    yield "move", unit.name
        elif isinstance(event, UnitRemoved):
            yield "remove", event.unit
        elif isinstance(event, AttacksDropped) and not step.rolls:
            yield from (("skip", attack.unit or attack.target) for attack in game.attacks[: event.count])
        elif isinstance(event, ShotsHeld) and event.count and queued_shots(fold(game, step.events)):
            yield "hold", event.gun.unit


def why_it_no_longer_fits(then: Premise, game: Game, played: Played) -> str | None:
    """Words to follow "it", for a line that has just been played on that game."""
    now = premise_of(game, played.step)
    if played.command.about_flight and (now.missile, now.questioned) != (then.missile, then.questioned):
        return f"would be about {now.missile or 'another missile'}" if now.missile != then.missile else "is out of turn"
    for act, name in now.acts:
        if (act, name) not in then.acts:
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
