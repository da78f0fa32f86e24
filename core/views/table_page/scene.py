"""What the page needs to know beyond the present state of the game, from replaying its latest steps."""

from collections.abc import Sequence

from msgspec.structs import replace

from fizzle.core.model.events.blast import Tallied
from fizzle.core.model.events.board import MapSet, TurnBegun, UnitRemoved
from fizzle.core.model.events.common import DamageLeftToPlayers, Rolled, Said, Telling
from fizzle.core.model.events.flight import Declared, ShotRolled, TookOff
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.record import AnyEvent, Record, Step
from fizzle.core.model.warheads import Missile, Shot, Tally
from fizzle.core.rules.blast.checklist import other_chores
from fizzle.core.rules.blast.detonation import cratered
from fizzle.core.rules.blast.markers import marker
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.rules.pending import pending

MOST_MISSILES = 12
"""How many of a turn's missiles the page looks back on."""
_TONES_OF_RULINGS = ("plain", "notable", "grave", "chore")


class Scene:
    """What the players' page shows: the game, its latest rulings, and the counters and hexes that blasts have changed.

    The changes add up through a turn, and stay until the next turn's first launch or its end, so that the players can
    clear their counters while the referee goes on.
    """

    def __init__(self, record: Record) -> None:
        self.game = record.game
        self.waiting = pending(self.game)
        self.shots: Sequence[Shot] = ()
        """The shots that wait to be rolled."""
        if self.waiting and self.waiting.kind == "intercept":
            self.shots = queued_shots(self.game)
        self.told: list[Telling] = []
        self.headline: Telling | None = None
        """The last roll of the latest line that ruled on anything, or else its last message."""
        self.hits: dict[str, Hex] = {}
        """Where each missile was hit, by its name."""
        self.changes = Tally()
        """The units and hexes as they were before the blasts, and every other chore."""
        self.blasts: list[str] = []
        """The names of the missiles that made those changes."""
        start = _first_step_to_replay(record.steps)
        game = record.game_before(start)
        for step in record.steps[start:]:
            is_checklist = False
            first = len(self.told)
            for event in step.events:
                is_checklist = isinstance(event, Tallied) or (is_checklist and isinstance(event, Said))
                if not is_checklist:
                    self._note_ruling(event)
                self._note_change(event, game)
                game = event.apply(game)
            latest = self.told[first:]
            if latest:
                self.headline = ([each for each in latest if isinstance(each, Rolled)] or latest)[-1]
        self._add_tally(game)

    @property
    def missile(self) -> Missile | None:
        """The missile that the game waits for, or else the last of this turn to take off."""
        if self.waiting:
            return next(each for each in reversed(self.game.missiles) if each.name == self.waiting.missile)
        if self.game.flight.missile is None:
            return None
        return self.game.missile

    def _note_ruling(self, event: AnyEvent) -> None:
        if isinstance(event, Rolled) or (isinstance(event, Said) and event.tone in _TONES_OF_RULINGS):
            self.told.append(event)

    def _note_change(self, event: AnyEvent, before: Game) -> None:
        match event:
            case Declared() if len(before.missiles) == before.first_of_turn:
                self.changes, self.blasts = Tally(), []
            case MapSet():
                self.changes, self.blasts, self.hits = Tally(), [], {}
            case ShotRolled(rolled=rolled) if rolled.result == "hit" and rolled.shot.hex:
                self.hits[before.missile.name] = rolled.shot.hex
            case UnitRemoved(unit=name):
                self.changes.units.pop(name.casefold(), None)
            case DamageLeftToPlayers(outcome="reduced" | "full" as outcome) if before.detonation:
                blast = before.detonation
                crater = marker(blast.hex, blast.ground, cratered(blast.ground, outcome)).rstrip(".")
                self._add(blast.missile, Tally(chores=(crater,)))
            case Tallied():
                self._add_tally(before)

    def _add_tally(self, game: Game) -> None:
        if game.tally and game.detonation:
            self._add(game.detonation.missile, replace(game.tally, chores=tuple(other_chores(game, game.tally))))

    def _add(self, missile: str, more: Tally) -> None:
        if missile not in self.blasts:
            self.blasts.append(missile)
        old = self.changes
        chores = (*old.chores, *more.chores)
        self.changes = Tally(more.units | old.units, more.hexes | old.hexes, chores, old.places | more.places)


def _first_step_to_replay(steps: Sequence[Step]) -> int:
    """Return the index of the step that began the previous turn, or a later one if many missiles have flown since."""
    turns = missiles = 0
    for index in reversed(range(len(steps))):
        turns += sum(isinstance(event, TurnBegun) for event in steps[index].events)
        missiles += sum(isinstance(event, TookOff) for event in steps[index].events)
        if turns >= 2 or missiles > MOST_MISSILES:
            return index
    return 0
