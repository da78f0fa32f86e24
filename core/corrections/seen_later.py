"""What the referee saw on the table later in a turn, which a `fix` needs before it rules on an earlier blast.

No unit moves during a turn's launches. So `see` and `gone` say what held for all of them, and so does any line that
corrects the map while a missile is unsettled. A script is never asked to check the map, so there such a line may tell
of a real change, and does not reach back past a blast that was ruled before it.
"""

from collections.abc import Iterator, Sequence

from fizzle.core.commands import Command, table
from fizzle.core.commands.missiles import Detonate, Dice, with_dice
from fizzle.core.corrections.replaying import play_again, with_marks
from fizzle.core.corrections.stored_lines import command_of
from fizzle.core.errors import Refusal
from fizzle.core.model.events.blast import AttacksSet
from fizzle.core.model.events.board import TurnBegun
from fizzle.core.model.events.common import fold
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.model.record import Step
from fizzle.core.playing import Played
from fizzle.core.rules.pending import pending

_CORRECTIONS = (table.Move, table.AddUnits, table.SetUnits, table.Ready, table.Remove)


class SeenLater:
    """The sightings among the steps that a `fix` plays again. Each is played once: early, or else in its own place."""

    def __init__(self, game: Game, steps: Sequence[Step]) -> None:
        self._to_come = dict(_sightings(game, steps)) if game.board else {}
        self._played: set[int] = set()

    def is_played_already(self, index: int) -> bool:
        """Return whether this step was played early. If not, it never will be, as the replay has come to it."""
        self._to_come.pop(index, None)
        return index in self._played

    def play_now(self, game: Game) -> list[Played]:
        played: list[Played] = []
        for index, commands in list(self._to_come.items()):
            try:
                played += _in_turn(played[-1].game if played else game, commands)
            except Refusal:
                continue
            self._played.add(index)
            del self._to_come[index]
        return played

    def before_any_blast(self, game: Game, line: Played) -> list[Played]:
        """Return a line that was played on `game`. If it rules on the map, it is played again after the sightings."""
        blast = line.game.detonation
        takes_effect = any(isinstance(event, AttacksSet) for event in line.step.events)
        is_new = bool(game.unchecked or game.flying or (game.detonation and game.detonation.effects == "asked"))
        # A list by distance is complete, and may have the same counters under other names.
        if not (self._to_come and blast and blast.hex and takes_effect and is_new) or blast.listed:
            return [line]
        command, first = line.command, []
        if isinstance(command, Detonate):  # The shots are over, so that no unit is queued to take one.
            first, command = [play_again(game, with_dice(command, ()))], Dice(command.dice)
        first += self.play_now(first[-1].game if first else game)
        again = play_again(first[-1].game if first else game, command)
        return [*first, again._replace(step=with_marks(again.step, line.step.throws))]


def _in_turn(game: Game, commands: Sequence[Command]) -> list[Played]:
    played = []
    for command in commands:
        played.append(play_again(game, command))
        game = played[-1].game
    return played


def _sightings(game: Game, steps: Sequence[Step]) -> Iterator[tuple[int, list[Command]]]:
    """Yield the index of each sighting before the turn ends, with commands that make its changes to the same units.

    One is left out if it changes the condition of a unit that has been harmed since, as it may tell of that harm.
    """
    changed_by_play: set[str] = set()
    corrections: tuple[type[Command], ...] = (*_CORRECTIONS, table.Lay)
    for index, step in enumerate(steps):
        if any(isinstance(event, TurnBegun) for event in step.events):
            return
        after = fold(game, step.events)
        changes = {key for key, unit in game.units.items() if _condition(unit) != _condition(after.units.get(key))}
        command = None if step.rolls else command_of(game, step)
        is_a_sighting = isinstance(command, table.See | table.Gone) or (
            isinstance(command, corrections) and pending(game)
        )
        if not (command and is_a_sighting) or changes & changed_by_play:
            changed_by_play |= changes
        elif isinstance(command, table.See | table.Gone | table.Move):
            yield index, [each for unit in after.units.values() for each in _to_make(unit, game.units.get(unit.key))]
        else:
            yield index, [command]
        if any(isinstance(event, AttacksSet) for event in step.events):  # From now on, terrain may tell of its harm.
            corrections = _CORRECTIONS if corrections and game.flight.is_checked else ()
        game = after


def _condition(unit: Unit | None) -> object:
    return unit and (unit.state, unit.strength)


def _to_make(unit: Unit, was: Unit | None) -> Iterator[Command]:
    if was is None:
        yield table.AddUnits((table.Force(unit.type, name=unit.name),))
    if unit.hex != (was and was.hex):
        yield table.Move((table.Leg((unit.name,), unit.hex),)) if unit.hex else table.Gone((unit.name,))
    settings = []
    if unit.state != (was.state if was else "ready"):
        settings.append(table.Setting(unit.state))
    if "squads" in unit.strength and unit.strength != (was and was.strength):
        settings.append(table.Setting("squads", unit.strength["squads"]))
    if unit.side and unit.side != (was and was.side):
        settings.append(table.Setting("side", side=unit.side))
    if settings:
        yield table.SetUnits((unit.name,), tuple(settings))
