"""The record of a game: every accepted line, and which of them stand after undo, redo and fix."""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import takewhile
from typing import Literal

from fizzle.core.model.base import Frozen
from fizzle.core.model.events.blast import BlastEvent
from fizzle.core.model.events.board import BoardEvent, RulesChanged, TurnBegun
from fizzle.core.model.events.common import DamageLeftToPlayers, Die, Noted, Rolled, Said, Telling, fold
from fizzle.core.model.events.flight import Declared, FlightEvent
from fizzle.core.model.game import Game
from fizzle.core.model.set_aside import LeftOut, Throw
from fizzle.core.model.standard import STANDARD
from fizzle.core.model.tables import Rules

AnyEvent = Telling | Noted | DamageLeftToPlayers | FlightEvent | BoardEvent | BlastEvent

# Keeping every state would cost memory, and keeping none would make undo slow.
_STEPS_APART = 128


class Step(Frozen, frozen=True):
    """One line of play and the events that came of it. Its `text`, typed again, plays it with the same dice."""

    text: str
    events: tuple[AnyEvent, ...]
    order: str = ""
    """The words before the dice, such as `fire gev`, in a line that has both."""
    unused: tuple[Die, ...] = ()

    @property
    def dice(self) -> list[Die]:
        return [*(roll.die for roll in self.rolls), *self.unused]

    @property
    def rolls(self) -> list[Rolled]:
        return [event for event in self.events if isinstance(event, Rolled)]

    @property
    def throws(self) -> tuple[Throw, ...]:
        return tuple(Throw(roll.purpose, roll.die, roll.was) for roll in self.rolls)

    @property
    def changes_rules(self) -> bool:
        return any(isinstance(event, RulesChanged) for event in self.events)

    @property
    def moves_on(self) -> bool:
        return any(isinstance(event, Declared | TurnBegun) for event in self.events)


Action = Literal["play", "undo", "redo", "fix", "resume"]


class Entry(Frozen, frozen=True):
    """One accepted line in a game's record: a line of play, or an `undo`, `redo`, `fix` or `resume`.

    Late news is a `fix` too, since it plays earlier steps again.

    Its `steps` take the place of the game's last `replaces` steps, or simply follow them if that is 0. A line of play
    may bring several steps, such as the dice that the app then rolled.
    """

    action: Action
    steps: tuple[Step, ...] = ()
    command: str = ""
    """The line as typed, unless it is the text of the one step."""
    said: tuple[Said, ...] = ()
    replaces: int = 0
    sets_aside: tuple[LeftOut, ...] = ()
    takes_up: int = 0
    """How many lines this entry removes from the front of those set aside, before `sets_aside` is put there."""
    follows_fix: bool = False
    """Whether the line is part of the mending that the latest `fix` began."""
    joins_previous: bool = False
    """Whether the app undoes and redoes the line together with the one before it, as it does a brush's stroke."""

    def __post_init__(self) -> None:
        if self.action == "play":
            if not self.steps or (len(self.steps) > 1 and not self.command):
                raise ValueError("a play entry needs a step and its text")
        elif not self.command or not (self.said or self.action in ("undo", "redo")):
            raise ValueError(f"incomplete {self.action} entry")

    @property
    def text(self) -> str:
        return self.command or self.steps[0].text


class Record:
    """A game's whole history: its first rules and every entry, including those that were undone.

    Entries are only ever added. `steps` are the steps that still stand, and `game` is the state that they lead to.
    """

    def __init__(self, entries: Iterable[Entry] = (), rules: Rules = STANDARD) -> None:
        self.first_rules = rules
        """The rules that the game began with. It keeps them even if the standard ones change."""
        self.entries: list[Entry] = []
        self.steps: list[Step] = []
        self.corrections: list[tuple[Entry, tuple[Step, ...]]] = []
        """Each entry that is not plain play, with the steps that it took away."""
        self.set_aside: tuple[LeftOut, ...] = ()
        self._done: list[tuple[Entry, tuple[Step, ...], tuple[LeftOut, ...]]] = []
        self._undone: list[Entry] = []
        self._games_before = {0: Game(rules)}
        """Cached states of the game, by the index of the step that comes next."""
        for entry in entries:
            self._arrange(entry)
        self.game = self.game_before(len(self.steps))

    @property
    def undoable(self) -> Entry | None:
        if self._done:
            return self._done[-1][0]
        return None

    @property
    def redoable(self) -> Entry | None:
        if self._undone:
            return self._undone[-1]
        return None

    @property
    def awaits_resume(self) -> bool:
        """Whether lines that a `fix` left out still wait to be played again.

        They stop waiting once the referee types a line that launches a missile or begins a turn.
        """
        by_hand = takewhile(lambda entry: entry.action == "play", self.standing_backwards())
        return bool(self.set_aside) and not any(entry.steps[-1].moves_on for entry in by_hand)

    def undone_in_order(self) -> Iterator[Entry]:
        return reversed(self._undone)

    def standing_backwards(self) -> Iterator[Entry]:
        return (entry for entry, _, _ in reversed(self._done))

    def add(self, entry: Entry) -> None:
        self._arrange(entry)
        if entry.action == "play" and len(entry.steps) == 1:
            self.game = fold(self.game, entry.steps[0].events)
            self._remember(len(self.steps), self.game)
        else:
            self.game = self.game_before(len(self.steps))

    def fork(self) -> "Record":
        fork = copy(self)
        vars(fork).update({name: copy(value) for name, value in vars(self).items() if isinstance(value, list | dict)})
        return fork

    def after(self, entry: Entry) -> "Record":
        fork = self.fork()
        fork.add(entry)
        return fork

    def game_before(self, index: int) -> Game:
        """Return the game as it stood before `steps[index]`. An index of `len(steps)` gives the present game."""
        nearest = next(each for each in range(index, -1, -1) if each in self._games_before)
        game = self._games_before[nearest]
        for position in range(nearest, index):
            game = fold(game, self.steps[position].events)
            self._remember(position + 1, game)
        return game

    def rolls_backwards(self) -> Iterator[tuple[int, Rolled]]:
        """Yield each roll that stands as (its step's index, the roll), latest first."""
        for index in reversed(range(len(self.steps))):
            for roll in reversed(self.steps[index].rolls):
                yield index, roll

    def _remember(self, index: int, game: Game) -> None:
        if index % _STEPS_APART == 0:
            self._games_before[index] = game

    def _arrange(self, entry: Entry) -> None:
        """Add an entry and update `steps`, the lines set aside and the undo and redo stacks, but not `game`."""
        if entry.action == "undo":
            undone, replaced, self.set_aside = self._done.pop()
            removed = self._swap_tail(len(undone.steps), replaced)
            self._undone.append(undone)
        else:
            if entry.action == "redo":
                done = self._undone.pop()
            else:
                done = entry
                self._undone.clear()
            removed = self._swap_tail(done.replaces, done.steps)
            self._done.append((done, removed, self.set_aside))
            if done.sets_aside or done.takes_up:
                self.set_aside = done.sets_aside + self.set_aside[done.takes_up :]
        self.entries.append(entry)
        if entry.action != "play":
            self.corrections.append((entry, removed))

    def _swap_tail(self, count: int, steps: tuple[Step, ...]) -> tuple[Step, ...]:
        """Replace the last `count` steps with these, and return the ones removed."""
        if not count:  # Nearly every entry, so this is felt in opening a long game.
            self.steps += steps
            return ()
        kept = len(self.steps) - count
        removed = tuple(self.steps[kept:])
        self.steps[kept:] = steps
        for index in range(kept + 1, kept + count + 1):
            self._games_before.pop(index, None)
        return removed
