"""An open check: the line that waits, the list of units, and the referee's corrections so far."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count, product
from typing import NamedTuple

from msgspec.structs import replace

from fizzle.core import limits
from fizzle.core.checks.occasions import (
    DiceToCome,
    Occasion,
    disabled_off_the_route,
    occasion_of,
    units_in_doubt,
)
from fizzle.core.checks.turn_choice import TurnChoice
from fizzle.core.errors import Refusal
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Unit
from fizzle.core.playing import play, searches
from fizzle.core.wording import quoted, spaced

TAG_LETTERS = "aeghjkpqsvwz"
"""None is a command, so no line that is typed ahead is taken for a tag. None looks like a digit."""

_NAMES_IN_A_LINE = limits.LINE_LENGTH // (limits.NAME_LENGTH + len(' ""')) - 1


class Item(NamedTuple):
    """One unit that the referee is asked to check, as the record has it and as corrected so far."""

    tag: str
    """The letters that stand for it, in the list and on the map."""
    was: Unit
    """The unit as the record has it."""
    now: Unit


class Answers(NamedTuple):
    """The turn and the corrections that the referee has given in a check. None is recorded until the check ends."""

    turn: TurnChoice | None
    """It is None if the turn is not in question."""
    order: tuple[str, ...] = ()
    """The `order` line, if one was given."""
    corrections: tuple[str, ...] = ()

    @property
    def lines(self) -> list[str]:
        if self.turn is None:
            return list(self.corrections)
        return [*self.order, *self.turn.lines, *self.corrections]


def after_lines(game: Game, lines: Iterable[str]) -> Game:
    """Return the game after some lines that roll no dice, or raise the refusal that one of them gets."""
    for line in lines:
        game = play(game, line, lambda: 1).game
    return game


def _tags() -> Iterator[str]:
    return ("".join(letters) for length in count(1) for letters in product(TAG_LETTERS, repeat=length))


class Check:
    """The turn and the units that the referee is asked to confirm or correct before `line` is played.

    `start` is the game as recorded, and `game` is that game with the answers so far.
    """

    def __init__(self, start: Game, line: str, occasion: Occasion, turn: TurnChoice | None, dice: DiceToCome) -> None:
        self.start = start
        self.line = line
        self.occasion = occasion
        self._dice = dice
        self._history = [Answers(turn)]
        self._tags: dict[str, str] = {}
        self.items: list[Item] = []
        self.picked: str | None = None
        """The key of the unit that a bare hex would move."""
        self._last_picked: str | None = None
        self.carried_to: Hex | None = None
        """Where the picked unit is held, while it is being moved with the map's arrows."""
        self._list_afresh(after_lines(start, self.answers.lines))

    @property
    def answers(self) -> Answers:
        return self._history[-1]

    @property
    def is_touched(self) -> bool:
        return len(self._history) > 1

    @property
    def foreseen(self) -> Game:
        """The corrected game, with the line's missile in flight."""
        return self.occasion.foreseen

    def correct(self, line: str) -> None:
        """Add a line that corrects the roster, or refuse it."""
        game = after_lines(self.game, [line])
        self._history.append(self.answers._replace(corrections=(*self.answers.corrections, line)))
        self.pick(None)
        self._list(game)

    def change_turn(self, answers: Answers) -> None:
        """Take the turn and the order of play from these answers, or refuse them."""
        game = after_lines(self.start, answers.lines)
        if answers != self.answers:
            self._history.append(answers)
            self._list_afresh(game)

    def step_turn(self, step: int) -> None:
        turn = self.answers.turn
        if turn:
            with suppress(Refusal):
                self.change_turn(self.answers._replace(turn=turn.later() if step > 0 else turn.earlier()))

    def take_back(self) -> None:
        """Undo the latest correction or change of turn, and list the units again."""
        undone = self._history.pop()
        game = after_lines(self.start, self.answers.lines)
        if undone.turn == self.answers.turn:
            self._list(game)
        else:
            self._list_afresh(game)

    def pick(self, key: str | None) -> None:
        self._last_picked = key or self.picked or self._last_picked
        self.picked, self.carried_to = key, None

    def pick_next(self, step: int) -> None:
        """Select the unit `step` rows down the list, or up if it is negative. Going above the first selects none."""
        keys = [item.now.key for item in self.items]
        place = -1
        if self._last_picked in keys:
            place = keys.index(self._last_picked)
        place = min(place + step, len(keys) - 1)
        if place < 0:
            self.picked = self._last_picked = None
        else:
            self.pick(keys[place])

    def confirmations(self) -> list[str]:
        """Return the `confirm` lines for the listed units whose hex still dates from an earlier turn."""
        names = [quoted(item.now.name) for item in self.items if self.game.is_unconfirmed(item.now)]
        starts = range(0, len(names), _NAMES_IN_A_LINE)
        return [f"confirm {spaced(names[start : start + _NAMES_IN_A_LINE])}" for start in starts]

    def _list_afresh(self, game: Game) -> None:
        self._tags = {}
        self.pick(None)
        self._list(game)

    def _list(self, game: Game) -> None:
        """Take `game` as the corrected game, and list the units to ask about. Those listed stay, with their tags."""
        self.game = game
        self._foresee()
        units = [*units_in_doubt(game, self.occasion), *self._changed()]
        if self.answers.turn:
            units += disabled_off_the_route(self.start, self.occasion)
            if self.occasion.crawler:
                units.append(self.start.units[self.occasion.crawler])
        new = {unit.key for unit in units} - self._tags.keys()
        taken = set(self._tags.values())
        free = (tag for tag in _tags() if tag not in taken and tag not in game.units)
        known = self.start.units.keys() | game.units.keys()
        self._tags = {key: tag for key, tag in self._tags.items() if key in known}
        self._tags |= dict(zip(sorted(new, key=self._place_in_list), free, strict=False))
        self.items = [self._item(key) for key in sorted(self._tags, key=self._place_in_list)]

    def _foresee(self) -> None:
        """Update `occasion` by trying the waiting line on the corrected game.

        If the line is refused, or needs a slow search for a route, only the units and the turn are brought up to date.
        """
        occasion = None
        if self.game is not self.start and not searches(self.game, self.line):
            occasion = occasion_of(self.game, self.line, self._dice)
        if occasion:
            self.occasion = occasion
            return
        game, foreseen = self.game, self.occasion.foreseen
        self.occasion = self.occasion._replace(
            foreseen=replace(foreseen, units=game.units, disabled_in=game.disabled_in, turn=game.turn, rotas=game.rotas)
        )

    def _changed(self) -> list[Unit]:
        added = [unit for key, unit in self.game.units.items() if key not in self.start.units]
        return [*(unit for key, unit in self.start.units.items() if self.game.units.get(key) is not unit), *added]

    def _item(self, key: str) -> Item:
        was = self.start.units.get(key) or self.game.units[key]
        return Item(self._tags[key], was, self.game.units.get(key) or replace(was, state="destroyed"))

    def _place_in_list(self, key: str) -> tuple[bool, int, str]:
        """Sort the crawler first, and then the columns from west to east, each from north to south."""
        unit = self.start.units.get(key) or self.game.units[key]
        return key != self.occasion.crawler, unit.hex or 0, key
