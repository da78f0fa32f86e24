"""Telling a script's author when release 1.0 would have ruled otherwise.

A line that one of the five readings may bear on is played again with that reading switched off, and the results are
compared. So the rules themselves need no code for this, and other lines cost almost nothing.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from fizzle.core.errors import Refusal
from fizzle.core.language.playing import command_of, play
from fizzle.core.language.tokens.cleaning import clean
from fizzle.core.model.events.blast import AttacksSet, GroundHarmed, UnitHarmed
from fizzle.core.model.events.board import GroundSet, UnitsSet
from fizzle.core.model.events.common import fold
from fizzle.core.model.game import Game
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import Unit
from fizzle.core.model.record import AnyEvent, Record, Step
from fizzle.core.model.tables import Changes
from fizzle.core.referee import Answer
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.rules.interception.sight import laser_obstacles
from fizzle.core.views.snapshot import snapshot

_IN_RELEASE_1_0 = {
    "bonus_by_distance": "counted the tracking bonus along the route, not by distance from the launch hex",
    "craters_block_lasers": "let a laser shoot across a crater",
    "damage_cuts_routes": "left a road open in a damaged town or forest",
    "river_bridges": "took a river bridge for a road like any other",
    "empty_racks_are_unarmed": "let an empty rack keep an Ogre alive",
}


class ReadingsWatch:
    """Follows one script, and gives one notice at the first line that release 1.0 of Fizzle ruled otherwise.

    It stays silent once the script, its rules file or its game sets any reading (a choice of how to understand a rule).
    """

    def __init__(self, rules_file: Changes | None) -> None:
        self._is_silent = "readings" in (rules_file or {})

    def notice(self, before: Game, line: str, record: Record, answer: Answer | None) -> str | None:
        """Return a warning if this is the script's first line that release 1.0 would have ruled otherwise, or None.

        `record` is as the line left it, and a refused line has no `answer`.
        """
        if self._is_silent:
            return None
        if before.rules.readings.switched_off or (answer and _sets_readings(before, line)):
            self._is_silent = True
            return None
        if answer is None:
            readings = _that_refuse(before, line)
        else:
            readings = _that_change(before, record, answer)
        for reading in readings:
            self._is_silent = True
            return (
                f"Release 1.0 ruled otherwise here: it {_IN_RELEASE_1_0[reading]}. Start the script with "
                "`rule readings = false` to play as 1.0 did, or with `rule readings = true` to keep today's rulings."
            )
        return None


def _sets_readings(game: Game, line: str) -> bool:
    if "readings" not in line.casefold():
        return False
    command = command_of(game, clean(line))
    return command is not None and command.name == "rule"


def _that_refuse(game: Game, line: str) -> Iterator[str]:
    """Yield each reading without which this refused line would have been accepted."""
    for reading in _bearing_on_shots(game):
        try:
            play(_without(reading, game), clean(line), _any_die)
        except Refusal:
            continue
        # A line that only the record or the app refuses, such as an `undo` of nothing, passes under either reading.
        try:
            play(game, clean(line), _any_die)
        except Refusal:
            yield reading


def _that_change(before: Game, record: Record, answer: Answer) -> Iterator[str]:
    """Yield each reading that changes the result of a step that the answer added to the record."""
    if not (answer.entry and answer.entry.steps):
        return
    steps = answer.entry.steps
    if answer.entry.action == "play" and len(steps) == 1:
        yield from _that_change_step(before, steps[0], record.game)
        return
    game = record.game_before(len(record.steps) - len(steps))
    for step in steps:
        after = fold(game, step.events)
        yield from _that_change_step(game, step, after)
        game = after


def _that_change_step(before: Game, step: Step, after: Game) -> Iterator[str]:
    suspects = {*_bearing_on_shots(before), *_bearing_on_shots(after)}
    for event in step.events:
        suspects.update(_bearing_on(event))
    for reading in sorted(suspects):
        try:
            old = play(_without(reading, before), step.text, _any_die)
        except Refusal:
            continue  # No script for release 1.0 could hold this line.
        if _result(old.step, old.game) != _result(step, after):
            yield reading


def _bearing_on_shots(game: Game) -> Iterator[str]:
    """Yield the names of the rule readings whose setting may change the shots at the flying missile."""
    missile = game.flying
    if not (missile and game.board):
        return
    if (
        missile.origin
        and missile.route
        and game.board.distance(missile.origin, missile.route[-1]) != len(missile.route)
    ):
        yield "bonus_by_distance"
    has_crater = any(game.hexes[hex_].terrain == "crater" for hex_ in laser_obstacles(game))
    if has_crater and any(game.type_of(unit).laser == "ground" for unit in game.units.values()):
        yield "craters_block_lasers"


def _bearing_on(event: AnyEvent) -> Iterator[str]:
    """Yield the readings that may have had a part in this event."""
    match event:
        case GroundSet(ground=ground) | GroundHarmed(ground=ground) if ground.road == "cut":
            yield from ("damage_cuts_routes", "river_bridges")
        case AttacksSet(attacks) if any(attack.ground.terrain == "water" for attack in attacks):
            yield "river_bridges"
        case UnitHarmed(unit) if _died_with_a_rack(unit):
            yield "empty_racks_are_unarmed"
        case UnitsSet(units) if any(map(_died_with_a_rack, units)):
            yield "empty_racks_are_unarmed"


def _died_with_a_rack(unit: Unit) -> bool:
    return not unit.alive and bool(unit.strength.get(Part.RACK))


def _without(reading: str, game: Game) -> Game:
    """Return the game with one reading switched off."""
    readings = replace(game.rules.readings, **{reading: False})
    return replace(game, rules=replace(game.rules, readings=readings))


def _result(step: Step, game: Game) -> object:
    """Return what to compare two plays of a line by: its rolls' results, the shots and attacks left, and the state."""
    return (
        [roll.result for roll in step.rolls],
        [(shot.gun, shot.bonus, shot.hex) for shot in queued_shots(game)],
        [(attack.subject, attack.part, attack.odds) for attack in game.attacks],
        snapshot(game),
    )


def _any_die() -> int:
    return 1
