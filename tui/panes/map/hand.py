"""What the map's cursor holds: units that are being moved, or a crawler's missile that is being aimed."""

from collections.abc import Sequence
from typing import NamedTuple

from fizzle.core.commands import Command
from fizzle.core.commands.missiles import Launch
from fizzle.core.commands.table import Leg, Move
from fizzle.core.language.printer import write
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Unit
from fizzle.core.rules.flight.launching import ready_crawlers
from fizzle.core.wording import listed
from fizzle.tui.panes.map.surface import Surface


class Carrying(NamedTuple):
    names: tuple[str, ...]

    def command(self, hex_: Hex) -> Command:
        return Move((Leg(self.names, hex_),))

    @property
    def status(self) -> str:
        return f"Carrying {listed(self.names)}. Space drops."


class Aiming(NamedTuple):
    crawler: Unit
    safest: bool = False

    def command(self, hex_: Hex) -> Command:
        return Launch(crawler=self.crawler.name, target=hex_, safest=self.safest)

    @property
    def status(self) -> str:
        route = "safest route" if self.safest else "straight line"
        return f"Aiming {self.crawler.name}, by the {route}. Enter launches."


Held = Carrying | Aiming | None


class Hand:
    def __init__(self, pane: Surface) -> None:
        self._pane = pane
        self.held: Held = None

    def _stack(self) -> list[Unit]:
        stack, self._pane.message = self._pane.game.units_in(self._pane.cursor), ""
        if not stack:
            self._pane.message = f"No unit stands in {self._pane.cursor}."
        return stack

    def lift_or_drop(self) -> None:
        if not isinstance(self.held, Aiming):
            self.enter()

    def enter(self) -> None:
        if self.held is None:
            stack = self._stack()
            if stack:
                self.held = Carrying(tuple(unit.name for unit in stack))
            return
        command = self.held.command(self._pane.cursor)
        line = write(self._pane.game, command)
        if self._pane.actions.play(command, stay=True):
            # The cursor stays on the map after a move, because units are moved many at a time.
            if isinstance(self.held, Aiming):
                self._pane.actions.leave()
            self.held, self._pane.message = None, f"✓ {line}"

    def lift_one(self) -> None:
        stack = self._stack()
        if stack:
            self.held = _one_of_stack(self.held, stack)

    def aim(self) -> None:
        crawlers = ready_crawlers(self._pane.game)
        if crawlers:
            self.held, self._pane.message = _next_crawler(self.held, crawlers, self._pane.cursor), ""
        else:
            self.held, self._pane.message = None, "No loaded crawler is ready. `plan 0101 to 0712` starts from any hex."

    def switch_route(self) -> None:
        if isinstance(self.held, Aiming):
            self.held = self.held._replace(safest=not self.held.safest)


def _one_of_stack(hand: Held, stack: Sequence[Unit]) -> Carrying:
    """Choose one unit of a stack to carry: the one after the unit that is already held, or else the first."""
    choices = [Carrying((unit.name,)) for unit in stack]
    if isinstance(hand, Carrying) and hand in choices:
        return choices[(choices.index(hand) + 1) % len(choices)]
    return choices[0]


def _next_crawler(hand: Held, crawlers: Sequence[Unit], cursor: Hex) -> Aiming:
    """Choose a crawler to aim: the one after that being aimed, or else the one under the cursor, or the first."""
    if isinstance(hand, Aiming) and hand.crawler in crawlers:
        return hand._replace(crawler=crawlers[(crawlers.index(hand.crawler) + 1) % len(crawlers)])
    return Aiming(next((unit for unit in crawlers if unit.hex == cursor), crawlers[0]))
