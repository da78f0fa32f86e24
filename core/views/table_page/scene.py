"""What the page needs to know beyond the present state of the game, from replaying its latest steps."""

from collections.abc import Sequence

from fizzle.core.model.events.blast import Tallied
from fizzle.core.model.events.board import MapSet, TurnBegun
from fizzle.core.model.events.common import Rolled, Said, Telling
from fizzle.core.model.events.flight import NumberRaised, ShotRolled, TookOff
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.record import AnyEvent, Record, Step
from fizzle.core.model.warheads import Detonation, Missile, Shot
from fizzle.core.rules.blast.account import account_of
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.rules.pending import pending

MOST_MISSILES = 12
"""How many of a turn's missiles the page looks back on."""
_TONES_OF_RULINGS = ("plain", "notable", "grave", "chore")


class Scene:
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
        self.detonation: Detonation | None = None
        """The latest, which the game itself forgets when the turn ends."""
        self._detonated: list[str] = []
        self._is_clearing = False
        start = _first_step_to_replay(record.steps)
        game = record.game_before(start)
        for step in record.steps[start:]:
            is_checklist = False
            first = len(self.told)
            for event in step.events:
                is_checklist = isinstance(event, Tallied) or (is_checklist and isinstance(event, Said))
                if not is_checklist:
                    self._note_ruling(event)
                before, game = game, event.apply(game)
                self._note_change(event, before, game)
            if len(self.told) == first and any(isinstance(event, NumberRaised) for event in step.events):
                missile = game.missile
                ruling = f"The referee adjusts {missile.name}'s fizzle number to {missile.fizzle_number}."
                self.told.append(Said(ruling, "notable"))
            latest = self.told[first:]
            if latest:
                self.headline = ([each for each in latest if isinstance(each, Rolled)] or latest)[-1]
        self.blasts = [account_of(self.game, name) for name in self._detonated]
        """The blasts of the latest turn in which a missile was rolled for, oldest first."""
        self.held = self.blasts[-1] if self._is_clearing else None
        """The latest blast, until the next missile's first roll. It stays in view while players clear counters."""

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

    def _note_change(self, event: AnyEvent, before: Game, after: Game) -> None:
        blast = after.detonation
        self.detonation = blast or self.detonation
        is_new = blast and not (before.detonation and before.detonation.missile == blast.missile)
        if isinstance(event, MapSet):
            self._detonated, self._is_clearing, self.hits = [], False, {}
        elif is_new or isinstance(event, ShotRolled) or after.flight.stage == "fizzling" != before.flight.stage:
            this_turn = {missile.name for missile in after.missiles[after.first_of_turn :]}
            self._detonated = [name for name in self._detonated if name in this_turn]
            self._is_clearing = False
        if blast and is_new and blast.outcome != "failure":
            self._detonated.append(blast.missile)
            self._is_clearing = True
        if isinstance(event, ShotRolled) and event.rolled.result == "hit" and event.rolled.shot.hex:
            self.hits[before.missile.name] = event.rolled.shot.hex


def _first_step_to_replay(steps: Sequence[Step]) -> int:
    """Return the index of the step that began the previous turn, or a later one if many missiles have flown since."""
    turns = missiles = 0
    for index in reversed(range(len(steps))):
        turns += sum(isinstance(event, TurnBegun) for event in steps[index].events)
        missiles += sum(isinstance(event, TookOff) for event in steps[index].events)
        if turns >= 2 or missiles > MOST_MISSILES:
            return index
    return 0
